// Entries of the selector's table, in the order in which they are tried: a pattern's rivals, or a DAG's candidates.
import type { ComponentChildren } from 'preact';
import type { PatternCandidate, PatternEntry } from '#wasm';
import { Prose } from '../../components/code';
import { Badge, Callout, counted, Empty, PlaceLink } from '../../components/controls';
import { useScroll } from '../../components/scrolls';
import { useQuery } from '../queries';
import type { ViewProps } from '../view';

type Shared = Pick<ViewProps, 'results' | 'reveal'>;

/** Of a long list, this many are drawn on each side of what matters. */
const REACH = 100;

function Entry(props: {
  entry: PatternEntry;
  reveal: ViewProps['reveal'];
  isCurrent?: boolean;
  children?: ComponentChildren;
}) {
  const { entry, reveal, isCurrent, children } = props;
  return (
    <li aria-current={isCurrent}>
      <div class="pattern-facts">
        {!entry.isAnonymous && <b>{entry.record}</b>}
        <PlaceLink place={entry.place} reveal={reveal} />
        <Badge>complexity {entry.complexity}</Badge>
        {entry.isVariant && <Badge>commuted or regrouped</Badge>}
        {entry.predicates.map((name) => (
          <Badge tone="accent">{name}</Badge>
        ))}
      </div>
      <pre>{`${entry.source}\n→ ${entry.result}`}</pre>
      {children}
    </li>
  );
}

export function Rivals(props: Shared & { record: string; mode: number }) {
  const { results, reveal, record, mode } = props;
  const { value: rivals, error } = useQuery(results, 'patternRivals', record, mode);
  if (error) return <Callout tone="error">{error}</Callout>;
  if (!rivals) return null;
  if (rivals.length === 0) return <Callout>This pattern is not used in this mode.</Callout>;
  const own = rivals.findIndex((entry) => entry.record === record);
  const start = Math.max(0, own - REACH);
  const shown = rivals.slice(start, own + REACH);
  return (
    <section aria-label="Rivals">
      <h3>
        {own >= 0 && `Tried as number ${own + 1} of `}
        {counted(rivals.length, 'pattern')} for this root and type
        {shown.length < rivals.length && `; the nearest ${shown.length} are shown`}
      </h3>
      <ol class="pattern-entries" start={start + 1}>
        {shown.map((entry) => (
          <Entry entry={entry} reveal={reveal} isCurrent={entry.record === record} />
        ))}
      </ol>
    </section>
  );
}

function verdict({ conditions, isBeaten }: PatternCandidate, at: number): string {
  if (isBeaten) return 'Loses to one above.';
  if (conditions.length > 0) return `Wins if ${conditions.join(', and ')}.`;
  return at === 0 ? 'Wins.' : 'Wins otherwise.';
}

export function Candidates({ results, reveal, dag }: Shared & { dag: string }) {
  const { value: candidates, error } = useQuery(results, 'patternCandidates', dag);
  const pane = useScroll<HTMLElement>('candidates');
  if (error) {
    return (
      <Callout tone="warning">
        <span>
          <Prose text={error} />
        </span>
      </Callout>
    );
  }
  if (!candidates) return null;
  if (candidates.length === 0) return <Empty title="No pattern could select this" />;
  return (
    <section class="pattern" ref={pane} aria-label="Candidates">
      <h3>
        {counted(candidates.length, 'pattern')} could select it, in this order
        {candidates.length > REACH && `; the first ${REACH} are shown`}
      </h3>
      <ol class="pattern-entries">
        {candidates.slice(0, REACH).map((candidate, at) => (
          <Entry entry={candidate.selection} reveal={reveal}>
            <p class="pattern-verdict" data-beaten={candidate.isBeaten}>
              <Prose text={verdict(candidate, at)} />
            </p>
          </Entry>
        ))}
      </ol>
    </section>
  );
}
