// The geometry of the encoding diagram and of the inheritance graph.
import { expect, test } from 'vitest';
import { layOut } from './ancestry-layout';
import { inRows } from './encoding-rows';

test('a range that is cut by a row keeps a true label', () => {
  const ranges = [
    { high: 17, low: 7, label: 'imm{12-2}', digits: 'xxxxxxxxxxx' },
    { high: 6, low: 0, label: '', digits: '0110011' },
  ];
  const rows = inRows(ranges, 8).map((row) =>
    row.map(({ high, low, label, digits }) => `${high}-${low} ${label || digits}`),
  );
  expect(rows).toEqual([['17-16 imm{12-11}'], ['15-8 imm{10-3}'], ['7-7 imm{2}', '6-0 0110011']]);
});

test('a class is above all its descendants, and no edge passes through a box', () => {
  const { boxes, edges, width } = layOut([
    ['Def', [1, 2, 3]],
    ['Top', []],
    ['Left', [4]],
    ['Right', [4, 1]],
    ['Middle', [1]],
  ]);
  expect(boxes.map(({ layer }) => layer)).toEqual([0, 3, 1, 1, 2]);
  const spots = [...new Set(edges.flat())];
  for (const spot of spots) {
    expect(spot.x - spot.width / 2).toBeGreaterThanOrEqual(0);
    expect(spot.x + spot.width / 2).toBeLessThanOrEqual(width);
    for (const other of spots.filter((other) => other !== spot && other.layer === spot.layer)) {
      expect(Math.abs(spot.x - other.x)).toBeGreaterThan((spot.width + other.width) / 2);
    }
  }
  expect(edges[0].map(({ layer }) => layer)).toEqual([0, 1, 2, 3]);
});
