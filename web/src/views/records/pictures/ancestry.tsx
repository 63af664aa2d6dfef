// A record's inheritance as a graph, with the record at the bottom.
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { layOut, type Ancestor, type Spot } from './ancestry-layout';
import { Link, selectionOf } from '../text/links';
import './pictures.css';

/** The heights of a box and of a layer, in pixels. */
const [BOX, LAYER] = [24, 48];

export function Ancestry({ nodes }: { nodes: Ancestor[] }) {
  const { boxes, edges, width } = useMemo(() => layOut(nodes), [JSON.stringify(nodes)]);
  const highest = Math.max(...boxes.map(({ layer }) => layer));
  const height = highest * LAYER + BOX;
  const top = (spot: Spot) => (highest - spot.layer) * LAYER;
  const figure = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    figure.current?.scrollTo((boxes[0]?.x ?? 0) - figure.current.clientWidth / 2, 0);
  }, []);

  const path = (edge: Spot[]) =>
    edge.map((spot, index) => {
      const [from, bottom] = [edge[index - 1], top(spot) + BOX];
      if (!from) return `M${spot.x} ${top(spot)}`;
      const middle = (top(from) + bottom) / 2;
      const curve = `C${from.x} ${middle} ${spot.x} ${middle} ${spot.x} ${bottom}`;
      return spot.width > 0 ? curve : `${curve}V${top(spot)}`;
    });

  return (
    <figure class="ancestry" ref={figure} aria-label="Inheritance graph">
      <div style={{ width: `${width}px`, height: `${height}px` }}>
        <svg width={width} height={height} aria-hidden="true">
          <path d={edges.flatMap(path).join('')} />
        </svg>
        {boxes.map((box, index) => {
          const [name = '', parents = []] = nodes[index] ?? [];
          const names = parents.map((parent) => nodes[parent]?.[0]).join(', ');
          const style = {
            left: `${box.x - box.width / 2}px`,
            top: `${top(box)}px`,
            width: `${box.width}px`,
          };
          return (
            <span class="ancestry-box" style={style}>
              {index === 0 ? (
                <b>{name}</b>
              ) : (
                <Link to={selectionOf('class', name)} title={names ? `${name} : ${names}` : name}>
                  {name}
                </Link>
              )}
            </span>
          );
        })}
      </div>
    </figure>
  );
}
