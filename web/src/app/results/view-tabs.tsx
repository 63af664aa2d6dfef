// The tabs over a view: those that the records call for, with their findings, and the way to the rest.
import { useRef } from 'preact/hooks';
import type { ViewSummary } from '#wasm';
import { counted } from '../../components/controls';
import { Tabs } from '../../components/tabs';
import { views, type ListedView } from '../../views/registry';
import { CommandButton } from '../command-button';
import { commandsOf } from '../commands';
import type { Playground } from '../playground';
import { openViews, placeView, type Side } from './choice';

function Findings({ summary: { errors, warnings } }: { summary: ViewSummary }) {
  if (errors + warnings === 0) return null;
  const words = [errors && counted(errors, 'error'), warnings && counted(warnings, 'warning')];
  const said = words.filter(Boolean).join(', ');
  return (
    <span
      class={`badge tone-${errors > 0 ? 'error' : 'warning'}`}
      role="img"
      aria-label={said}
      title={said}
    >
      {(errors + warnings).toLocaleString('en')}
    </span>
  );
}

export function ViewTabs(props: {
  playground: Playground;
  side: Side;
  view: ListedView;
  called: readonly ViewSummary[];
}) {
  const { playground, side, view, called } = props;
  const commands = commandsOf(playground);
  // A view that was asked for keeps its tab, so that there is a way back to it.
  const visited = useRef(new Set<string>()).current.add(view.id);
  const tabs = views.flatMap(({ id, title, summary: words, isGeneral }) => {
    const summary = called.find((it) => it.id === id);
    if (!isGeneral && !summary && !visited.has(id)) return [];
    const label = (
      <>
        {title}
        {summary && <Findings summary={summary} />}
      </>
    );
    return { id, label, title: words };
  });
  const isLast = side === 'second' || !openViews(playground.workspace).second;
  return (
    <div class="bar">
      <Tabs
        label={side === 'first' ? 'Views' : 'Second view'}
        tabs={tabs}
        selected={view.id}
        onSelect={(id) => placeView(playground, side, id)}
      />
      <CommandButton command={side === 'first' ? commands.views : commands.viewsBeside} />
      <span class="grow" />
      {isLast && (
        <span class="second-view-toggle">
          <CommandButton command={commands.secondView} />
        </span>
      )}
    </div>
  );
}
