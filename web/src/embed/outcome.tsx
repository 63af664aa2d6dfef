// What a block's evaluation gave: its problems, and the view of its results.
import { useErrorBoundary, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Callout } from '../components/controls';
import { ProblemDetails } from '../editor/problem';
import { isCurrent } from '../views/current';
import { CursorContext } from '../views/cursor';
import { views } from '../views/registry';
import { Explanation } from './explanation';
import type { Session } from './session';

const MOST_PROBLEMS = 20;

export function Problems({ session }: { session: Session }) {
  const { latest } = session.project.value.state.value;
  const problems = session.problems.value ?? [];
  if (problems.length === 0) return null;
  const listed = problems.slice(0, MOST_PROBLEMS);
  const others = problems.length - listed.length;
  const explained = listed.find(({ code }) => code === session.explained.value);
  const actions = session.actionsOn(latest);
  return (
    <div class="problems" role="group" aria-label="Problems" tabIndex={0}>
      {listed.map((problem) => (
        <div>
          <ProblemDetails problem={problem} actions={actions} />
          {problem === explained && (
            <Explanation code={problem.code} connection={session.connection} />
          )}
        </div>
      ))}
      {others > 0 && <Callout>There are more. Mend these first.</Callout>}
    </div>
  );
}

export function ResultsView({ session }: { session: Session }) {
  const view = views.find(({ id }) => id === session.example.view);
  const { latest, good } = session.project.value.state.value;
  // What a closed project last showed stays, so that the page does not jump.
  const shown = useRef(good);
  const results = (shown.current = good ?? shown.current);
  const chosen = session.options.value;
  const hasOnlyClasses = results?.summary.defs === 0 && results.summary.classes > 0;
  const options = useMemo(
    () => (hasOnlyClasses ? { 'records.kind': 'class', ...chosen } : chosen),
    [chosen, hasOnlyClasses],
  );
  const [fault, retry] = useErrorBoundary() as [unknown, () => void];
  useLayoutEffect(() => {
    if (fault) retry();
  }, [results]);
  const drawn = useMemo(() => {
    if (!view || !results) return null;
    const actions = session.actionsOn(results);
    const setOption = (key: string, value: string) => session.setOption(key, value);
    return (
      <CursorContext.Provider value={session.cursor}>
        <view.Component
          {...{ results, actions, options, setOption }}
          isCurrent={() => isCurrent(session.project.peek(), results)}
          reveal={actions.reveal}
        />
      </CursorContext.Provider>
    );
  }, [results, options]);
  if (!view || !drawn) return null;
  const isStale = results !== latest;
  return (
    <div class="results" role="group" aria-label={view.title} data-stale={isStale}>
      <div class="view" data-view={view.id} data-tools={session.showsTools.value}>
        {fault ? <Callout tone="error">This view failed.</Callout> : drawn}
      </div>
      {isStale && latest && <Callout>These results are from the last text without errors.</Callout>}
    </div>
  );
}
