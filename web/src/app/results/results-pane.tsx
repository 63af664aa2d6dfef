// The right of the page: one view or two, each over the results that it should show.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Callout } from '../../components/controls';
import { NoResults } from '../../components/stopped';
import type { Outcome } from '../../engine/project';
import type { ListedView } from '../../views/registry';
import { Divider, useSize } from '../divider';
import type { Playground } from '../playground';
import { openViews, type Side } from './choice';
import { StandIn } from './stand-in';
import { ViewHost } from './view-host';
import { ViewTabs } from './view-tabs';
import './results.css';

function Waiting({ playground }: { playground: Playground }) {
  const { held, trouble } = playground.sources.value;
  const reading = trouble.value ? 'Waiting for files' : 'Reading files…';
  const waiting = held.value ? reading : 'Evaluating…';
  return <NoResults project={playground.project.value} waiting={waiting} />;
}

/** What a view is to show: the records so far if it can, and otherwise `outcome`. */
function resultsFor(playground: Playground, view: ListedView, outcome: Outcome | undefined) {
  const { latest, activity } = playground.project.value.state.value;
  const soFar = activity.kind === 'working' ? activity.soFar : undefined;
  if (view.showsUnfinished && soFar) return { results: soFar, stale: false, isReady: true };
  if (!view.showsUnfinished && (!outcome || outcome.isUnchecked))
    return { results: soFar ?? outcome, stale: false, isReady: false };
  return { results: outcome, stale: outcome !== latest, isReady: true };
}

function Column(props: {
  playground: Playground;
  side: Side;
  view: ListedView;
  outcome: Outcome | undefined;
}) {
  const { playground, side, view, outcome } = props;
  const { results, stale, isReady } = resultsFor(playground, view, outcome);
  const { id } = playground.workspace;
  const key = `${id} ${view.id}`;
  return (
    <div class="view-column" data-stale={stale}>
      <ViewTabs key={id} {...{ playground, side, view }} called={outcome?.summary.views ?? []} />
      <div class="view" role="tabpanel" aria-label={view.title}>
        {!results ? (
          <Waiting playground={playground} />
        ) : isReady ? (
          <ViewHost key={key} {...{ view, results, stale, playground }} />
        ) : (
          <StandIn key={key} {...{ view, results, playground }} />
        )}
      </div>
    </div>
  );
}

/** The button that opens and closes the second view moves with it, and would drop the focus. */
function useFocusOnToggle(isPaired: boolean) {
  const pane = useRef<HTMLElement>(null);
  const wasFocused = pane.current?.querySelector('.second-view-toggle :focus');
  useLayoutEffect(() => {
    if (wasFocused) pane.current?.querySelector<HTMLElement>('.second-view-toggle button')?.focus();
  }, [isPaired]);
  return pane;
}

export function ResultsPane({ playground }: { playground: Playground }) {
  const { latest, good } = playground.project.value.state.value;
  const [wantsPartial, setWantsPartial] = useState(false);
  const { first, second } = openViews(playground.workspace);
  const outcome = wantsPartial ? (latest ?? good) : (good ?? latest);
  const shown = [first, second].flatMap((it) => (it ? resultsFor(playground, it, outcome) : []));
  const stale = shown.some((it) => it.stale);
  const isPartial = latest?.summary.failed && shown.some(({ results }) => results === latest);
  const share = useSize('views', { least: 25, usual: 50, most: 75, step: 5 });
  const pane = useFocusOnToggle(second !== undefined);
  const toggle = (
    <button type="button" class="link" onClick={() => setWantsPartial(stale)}>
      {stale ? 'Show partial results' : 'Show the last good results'}
    </button>
  );

  return (
    <section ref={pane} class="pane results-pane" aria-label="Results" data-stale={stale}>
      <div class="view-columns" style={{ '--share': `${share.size}%` }}>
        <Column {...{ playground, outcome }} side="first" view={first} />
        {second && (
          <>
            <Divider
              label="Width of the first view"
              size={share}
              sizeAt={(pixels, all) => (100 * pixels) / all}
            />
            <Column {...{ playground, outcome }} side="second" view={second} />
          </>
        )}
      </div>
      {/* Below the views, so that rows do not jump each time that typing breaks the text. */}
      {stale && (
        <Callout tone="warning">
          <b>Stale.</b> These results are from the last text without errors. {latest && toggle}
        </Callout>
      )}
      {isPartial && (
        <Callout tone="error">
          <b>Partial.</b> The text has errors, so records may be missing or incomplete.{' '}
          {good && toggle}
        </Callout>
      )}
    </section>
  );
}
