// The findings about one record, for its card and its row.
import type { Problem } from '#wasm';
import { ProblemDetails } from '../../editor/problem';
import type { Results } from '../../engine/project';
import type { ViewProps } from '../view';

const MOST_SHOWN = 5;

const isAbout = ({ record, records }: Problem, name: string) =>
  record === name || records.includes(name);

/** That of its gravest finding. */
export const severityOf = ({ summary }: Results, name: string) =>
  summary?.problems.find((problem) => isAbout(problem, name))?.severity;

export function Findings(props: Pick<ViewProps, 'results' | 'actions'> & { record: string }) {
  // A conflict is the finding of one instruction, and only names the other.
  const problems = (props.results.summary?.problems ?? []).filter(
    (problem) => isAbout(problem, props.record) || problem.message.includes(`\`${props.record}\``),
  );
  if (problems.length === 0) return null;
  return (
    <div role="group" aria-label="Findings">
      {problems.slice(0, MOST_SHOWN).map((problem) => (
        <ProblemDetails problem={problem} actions={props.actions} />
      ))}
      {problems.length > MOST_SHOWN && <p class="muted">The others are under Problems.</p>}
    </div>
  );
}
