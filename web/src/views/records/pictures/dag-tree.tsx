// A dag as a tree: each operator with its arguments beneath it.
import type { Branch, Shown } from '#wasm';
import { Value } from '../text/links';
import './pictures.css';

interface Node {
  pieces: Shown;
  children: Node[];
}

function Branches({ nodes }: { nodes: Node[] }) {
  return (
    <ul>
      {nodes.map(({ pieces, children }) => (
        <li>
          <span class={children.length > 0 ? 'dag-operator' : 'dag-leaf'}>
            <Value pieces={pieces} />
          </span>
          {children.length > 0 && <Branches nodes={children} />}
        </li>
      ))}
    </ul>
  );
}

export function DagTree({ lines }: { lines: Branch[] }) {
  const roots: Node[] = [];
  const open = [roots];
  for (const { depth, value: pieces } of lines) {
    const children: Node[] = [];
    open[depth]?.push({ pieces, children });
    open[depth + 1] = children;
  }
  return (
    <figure class="dag-tree mono" aria-label="The dag as a tree">
      <Branches nodes={roots} />
    </figure>
  );
}
