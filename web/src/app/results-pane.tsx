// The right half: the views' tabs, and the open view over the results that it should show.
import { useErrorBoundary, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { Callout, Empty } from '../components/controls';
import { Tabs } from '../components/tabs';
import type { Results } from '../engine/project';
import { isCurrent } from '../views/current';
import { CursorContext } from '../views/cursor';
import { views, type ListedView } from '../views/registry';
import type { FileEdits } from '../views/view';
import type { Playground } from './playground';

/** Draws a view only when its results change, and keeps a fault in it from reaching the editor. */
function ViewHost(props: {
  view: ListedView;
  results: Results;
  stale: boolean;
  playground: Playground;
}) {
  const { view, results, stale, playground } = props;
  const { options } = playground.workspace;
  const [fault, retry] = useErrorBoundary() as [unknown, () => void];
  useLayoutEffect(() => {
    if (fault) retry();
  }, [results]);
  const drawn = useMemo(() => {
    const actions = playground.actionsOn(results);
    const setOption = (key: string, value: string) => playground.setOption(key, value);
    // An edit that is worked out on stale text would overwrite the newer.
    const editFiles = stale
      ? undefined
      : (edits: FileEdits) => playground.editFiles(results, edits);
    const tree = () => ({
      paths: playground.sources.value.paths(),
      isRepository: playground.workspace.repository !== undefined,
    });
    return (
      <CursorContext.Provider value={playground.cursor}>
        <view.Component
          {...{ results, actions, options, setOption, editFiles, tree }}
          isCurrent={() => isCurrent(playground.project.peek(), results)}
          reveal={actions.reveal}
          showView={(id) => playground.keeper.showView(id)}
        />
      </CursorContext.Provider>
    );
  }, [results, options, stale]);
  if (!fault) return drawn;
  return <Empty title="This view failed">{fault instanceof Error && fault.message}</Empty>;
}

export function ResultsPane({ playground }: { playground: Playground }) {
  const { workspace, keeper } = playground;
  const { latest, good, activity } = playground.project.value.state.value;
  const [wantsPartial, setWantsPartial] = useState(false);
  const view = views.find(({ id }) => id === workspace.view) ?? views[0];
  const soFar = view?.showsUnfinished && activity.kind === 'working' ? activity.soFar : undefined;
  const results = soFar ?? (wantsPartial ? (latest ?? good) : (good ?? latest));
  const stale = results !== soFar && results !== latest;
  const { held, trouble } = playground.sources.value;
  const waiting = !held.value
    ? 'Evaluating…'
    : trouble.value
      ? 'Waiting for files'
      : 'Reading files…';
  const toggle = (
    <button type="button" class="link" onClick={() => setWantsPartial(stale)}>
      {stale ? 'Show partial results' : 'Show the last good results'}
    </button>
  );

  return (
    <section class="pane results-pane" aria-label="Results" data-stale={stale}>
      <div class="bar">
        <Tabs
          label="Views"
          tabs={views.map(({ id, title }) => ({ id, label: title }))}
          selected={view?.id ?? ''}
          onSelect={(id) => keeper.showView(id)}
        />
      </div>
      <div class="view" role="tabpanel" aria-label={view?.title}>
        {results && view ? (
          <ViewHost
            key={`${workspace.id} ${view.id}`}
            view={view}
            results={results}
            stale={stale}
            playground={playground}
          />
        ) : (
          <Empty title={activity.kind === 'crashed' ? 'No results' : waiting} />
        )}
      </div>
      {/* Below the view, so that rows do not jump each time that typing breaks the text. */}
      {stale && (
        <Callout tone="warning">
          <b>Stale.</b> These results are from the last text without errors. {latest && toggle}
        </Callout>
      )}
      {results === latest && latest?.summary.failed && (
        <Callout tone="error">
          <b>Partial.</b> The text has errors, so records may be missing or incomplete.{' '}
          {good && toggle}
        </Callout>
      )}
    </section>
  );
}
