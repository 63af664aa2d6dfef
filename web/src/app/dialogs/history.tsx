// Lists the changes to the workspace, the latest first, and goes back or forward to any of them.
import { Dialog } from '../../components/dialog';
import type { Entry } from '../timeline';
import type { DialogProps } from './props';

function when(at: number): string {
  const date = new Date(at);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, {
    dateStyle: isToday ? undefined : 'medium',
    timeStyle: 'short',
  });
}

export function HistoryDialog({ playground, onClose }: DialogProps) {
  const { undoable, redoable } = playground.timeline;
  const rows = (entries: Entry[], verb: 'Undo' | 'Redo') =>
    entries.map(({ at, label }, index) => (
      <li key={at} data-undone={verb === 'Redo'}>
        <span>{label}</span>
        <time class="muted">{verb === 'Redo' ? 'undone' : when(at)}</time>
        <button
          type="button"
          class="button"
          onClick={() => {
            onClose();
            playground.timeline.turn(entries.slice(0, index + 1));
          }}
        >
          {index === 0 ? verb : `${verb} ${index + 1} steps`}
        </button>
      </li>
    ));
  return (
    <Dialog title="History" onClose={onClose}>
      <div class="sections">
        {undoable.length + redoable.length > 0 ? (
          <ol class="history">
            {rows(redoable, 'Redo').reverse()}
            {rows(undoable, 'Undo')}
          </ol>
        ) : (
          <p>Nothing yet. Removing, renaming, replacing and patching files are listed here.</p>
        )}
        <p class="muted">
          Undoing keeps what you have typed since. Typing itself is undone in the editor.
        </p>
      </div>
    </Dialog>
  );
}
