// Lays an inheritance graph out in layers, with each class above all that derive from it.

/** A name, and the indexes of its parents. The first is the record itself, and leads to all the others. */
export type Ancestor = [name: string, parents: number[]];

export interface Spot {
  /** 0 for the record. */
  layer: number;
  /** The middle, in pixels. */
  x: number;
  width: number;
}

/** In pixels. */
const [CHARACTER, PADDING, GAP] = [7, 16, 10];
/** In characters; a longer name is cut. */
const LONGEST = 44;

function layersOf(nodes: Ancestor[]): number[] {
  const layers = nodes.map(() => 0);
  // No path is longer than there are nodes.
  for (let round = 0, moved = true; moved && round < nodes.length; round++) {
    moved = false;
    nodes.forEach(([, parents], child) => {
      const least = (layers[child] ?? 0) + 1;
      for (const parent of parents.filter((parent) => (layers[parent] ?? 0) < least)) {
        [layers[parent], moved] = [least, true];
      }
    });
  }
  return layers;
}

/** Moves the spots of a layer apart, and then all together back to where they wanted to be. */
function spread(spots: Spot[]): void {
  let [edge, pushed] = [-Infinity, 0];
  for (const spot of spots.sort((a, b) => a.x - b.x)) {
    const x = Math.max(spot.x, edge + GAP + spot.width / 2);
    [pushed, spot.x, edge] = [pushed + x - spot.x, x, x + spot.width / 2];
  }
  for (const spot of spots) spot.x -= pushed / spots.length;
}

/** An edge goes from a child to a parent, by a spot of no width in each layer between, so that it passes no box. */
export function layOut(nodes: Ancestor[]): { boxes: Spot[]; edges: Spot[][]; width: number } {
  const layers = layersOf(nodes);
  const boxes = nodes.map(([name], index) => ({
    layer: layers[index] ?? 0,
    x: 0,
    width: Math.min(name.length, LONGEST) * CHARACTER + PADDING,
  }));
  const edges = boxes.flatMap((child, index) =>
    (nodes[index]?.[1] ?? []).map((at) => {
      const parent = boxes[at] ?? child;
      const between = Array.from({ length: parent.layer - child.layer - 1 }, (_, step) => ({
        layer: child.layer + step + 1,
        x: 0,
        width: 0,
      }));
      return [child, ...between, parent];
    }),
  );
  for (let layer = 1; layer <= Math.max(...layers); layer++) {
    const below = new Map<Spot, number[]>();
    for (const edge of edges) {
      const step = layer - (edge[0]?.layer ?? 0);
      const [from, to] = [edge[step - 1], edge[step]];
      if (from && to) below.set(to, [...(below.get(to) ?? []), from.x]);
    }
    for (const [spot, xs] of below) spot.x = xs.reduce((sum, x) => sum + x) / xs.length;
    spread([...below.keys()]);
  }
  const spots = new Set([...boxes, ...edges.flat()]);
  let [left, right] = [Infinity, -Infinity];
  for (const { x, width } of spots) {
    [left, right] = [Math.min(left, x - width / 2), Math.max(right, x + width / 2)];
  }
  for (const spot of spots) spot.x += 2 - left;
  return { boxes, edges, width: right - left + 4 };
}
