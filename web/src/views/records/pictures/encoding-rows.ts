// Cuts the ranges of an encoding into rows that fit the page.
import type { WhyRange } from '#wasm';

/** The part of a range from `high` to `low`. A label such as `imm{11-0}` is narrowed with it. */
function part(range: WhyRange, high: number, low: number): WhyRange {
  const label = range.label.replace(/^([\w.]+)\{(\d+)-\d+\}$/, (_, name: string, top: string) => {
    const [from, to] = [high, low].map((bit) => Number(top) - (range.high - bit));
    return `${name}{${from === to ? from : `${from}-${to}`}}`;
  });
  const digits = range.digits.slice(range.high - high, range.high - low + 1);
  return { ...range, high, low, label, digits };
}

/** Rows end at multiples of `perRow`, so that bytes line up. The highest comes first. */
export function inRows(ranges: WhyRange[], perRow: number): WhyRange[][] {
  const rows: WhyRange[][] = [];
  for (const range of ranges) {
    for (let high = range.high; high >= range.low;) {
      const low = Math.max(range.low, high - (high % perRow));
      if (rows.length === 0 || (high + 1) % perRow === 0) rows.push([]);
      rows.at(-1)?.push(part(range, high, low));
      high = low - 1;
    }
  }
  return rows;
}
