// The views of a live program. It offers those of the playground that the program has a use for.
import type { ComponentChildren } from 'preact';
import { useErrorBoundary, useLayoutEffect, useMemo } from 'preact/hooks';
import { Callout, Empty } from '../../components/controls';
import { NoResults } from '../../components/stopped';
import { Tabs } from '../../components/tabs';
import type { Outcome } from '../../engine/project';
import { isCurrent } from '../../views/current';
import { CursorContext } from '../../views/cursor';
import { views, type ListedView } from '../../views/registry';
import type { Live } from './open';

function Drawn({
  live: { session, view: shown },
  view,
  results,
}: {
  live: Live;
  view: ListedView;
  results: Outcome;
}) {
  const [fault, retry] = useErrorBoundary() as [unknown, () => void];
  useLayoutEffect(() => {
    if (fault) retry();
  }, [results]);
  const actions = useMemo(() => session.actionsOn(results), [results]);
  if (fault) return <Empty title="This view failed" />;
  return (
    <CursorContext.Provider value={session.cursor}>
      <view.Component
        results={results}
        isCurrent={() => isCurrent(session.project.peek(), results)}
        actions={actions}
        reveal={actions.reveal}
        options={session.options.value}
        setOption={(key, value) => session.setOption(key, value)}
        showView={(id) => (shown.value = id)}
      />
    </CursorContext.Provider>
  );
}

/** `children` stand beside the tabs. */
export function Results({ live, children }: { live: Live; children: ComponentChildren }) {
  const { latest, good } = live.session.project.value.state.value;
  const offered = useMemo(
    () => views.filter(({ id }) => id === 'records' || live.offered.includes(id)),
    [],
  );
  const view = offered.find(({ id }) => id === live.view.value) ?? offered[0];
  const results = good ?? latest;
  return (
    <section class="bench-results" aria-label="Results" data-stale={results !== latest}>
      <div class="bench-bar">
        <Tabs
          label="Views"
          tabs={offered.map(({ id, title }) => ({ id, label: title }))}
          selected={view?.id ?? ''}
          onSelect={(id) => (live.view.value = id)}
        />
        <span class="grow" />
        {children}
      </div>
      <div class="view" role="tabpanel" aria-label={view?.title}>
        {view && results ? (
          <Drawn key={view.id} {...{ live, view, results }} />
        ) : (
          <NoResults project={live.session.project.value} waiting="Evaluating…" />
        )}
      </div>
      {latest?.summary.failed && (
        <Callout tone="warning">
          {good
            ? 'These results are from before the error.'
            : 'A record that has an error is left out.'}
        </Callout>
      )}
    </section>
  );
}
