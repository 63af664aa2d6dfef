// A pattern's source and result as trees, in which a type opens the chain of reasons for it.
import type { DrawnNode, DrawnResult, PatternDrawing } from '#wasm';
import { Prose } from '../../components/code';
import { PlaceLink } from '../../components/controls';
import { Icon } from '../../components/icon';
import { isIndex, isTableOf, useValueOf } from '../state';
import type { ViewProps } from '../view';

interface Shared {
  record: string;
  mode: number;
  reveal: ViewProps['reveal'];
  /** Whether an error ended the inference, so that a value may have no type yet. */
  isUnfinished?: boolean;
}

/** Beyond this many, the types that are left are only counted. */
const MOST_NAMED = 4;

function spell(result: DrawnResult, mode: number): string {
  const types = result.types[mode] ?? [];
  if (types.length > MOST_NAMED) return `${types.length} types`;
  return types.join(' | ') || 'no type';
}

/** `path` says where the node is in the pattern. */
function Branch({ node, path, ...shared }: Shared & { node: DrawnNode; path: string }) {
  const { record, mode, reveal, isUnfinished } = shared;
  const [opened, setOpened] = useValueOf(record, 'patterns.reasons', isTableOf(isIndex));
  const { [path]: open, ...others } = opened ?? {};
  const label = [node.head, node.name].filter(Boolean).join(':');
  const reasons = open === undefined ? undefined : node.results[open]?.reasons;
  return (
    <li>
      <div class="pattern-node" data-at-fault={node.isAtFault}>
        {node.isAtFault && (
          <span role="img" aria-label="at fault">
            <Icon name="error" />
          </span>
        )}
        <PlaceLink place={node.place} reveal={reveal}>
          {label}
        </PlaceLink>
        {node.results.map(
          (result, at) =>
            (!isUnfinished || result.reasons.length > 0) && (
              <button
                type="button"
                class="pattern-type"
                data-empty={result.types[mode]?.length === 0}
                aria-expanded={open === at}
                aria-label={`Why ${label} is ${spell(result, mode)}`}
                onClick={() => setOpened(open === at ? others : { ...others, [path]: at })}
              >
                {spell(result, mode)}
              </button>
            ),
        )}
        {node.predicates.length > 0 ? (
          <span class="muted">if {node.predicates.join(', ')}</span>
        ) : (
          node.fragment && <span class="muted">from {node.fragment}</span>
        )}
      </div>
      {reasons && (
        <ol class="pattern-reasons">
          {reasons.map(({ text, place }) => (
            <li>
              <Prose text={text} /> <PlaceLink place={place} reveal={reveal} />
            </li>
          ))}
          {reasons.length === 0 && <li>Nothing gives it a type.</li>}
        </ol>
      )}
      {node.operands.length > 0 && (
        <ul>
          {node.operands.map((operand, at) => (
            <Branch node={operand} path={`${path} ${at}`} {...shared} />
          ))}
        </ul>
      )}
    </li>
  );
}

export function Trees({ drawing, ...shared }: Shared & { drawing: PatternDrawing }) {
  const sides = { Source: drawing.sources, Result: drawing.result ? [drawing.result] : [] };
  return (
    <div class="pattern-trees">
      {Object.entries(sides).map(
        ([title, roots]) =>
          roots.length > 0 && (
            <section aria-label={`${title} pattern`}>
              <h3>
                {title}
                {shared.isUnfinished && ', with the types so far'}
              </h3>
              {roots.map((root, at) => (
                <ul>
                  <Branch node={root} path={`${title} ${at}`} {...shared} />
                </ul>
              ))}
            </section>
          ),
      )}
    </div>
  );
}
