// The header's Undo, Redo and History.
import { IconButton } from '../components/controls';
import { Icon } from '../components/icon';
import type { Playground } from './playground';
import type { Timeline } from './timeline';

function TurnButton({ verb, timeline }: { verb: 'Undo' | 'Redo'; timeline: Timeline }) {
  const [entry] = verb === 'Undo' ? timeline.undoable : timeline.redoable;
  const label = entry ? `${verb}: ${entry.label}` : `Nothing to ${verb.toLowerCase()}`;
  // Not `disabled`, which would drop the focus at the last step.
  return (
    <button
      type="button"
      class="icon-button turn-button"
      aria-label={label}
      aria-disabled={!entry}
      title={label}
      onClick={() => entry && timeline.turn([entry])}
    >
      <Icon name={verb === 'Undo' ? 'undo' : 'redo'} />
    </button>
  );
}

export function HistoryButtons({ playground }: { playground: Playground }) {
  const { timeline, dialog } = playground;
  return (
    <div class="history-buttons" role="group" aria-label="Changes to the workspace">
      <TurnButton verb="Undo" timeline={timeline} />
      <TurnButton verb="Redo" timeline={timeline} />
      <IconButton
        icon="history"
        label="History"
        onClick={() => (dialog.value = { kind: 'history' })}
      />
    </div>
  );
}
