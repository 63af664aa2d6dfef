// The header's Undo, Redo and History.
import { Icon } from '../components/icon';
import { CommandButton } from './command-button';
import { commandsOf, type Command } from './commands';
import type { Playground } from './playground';

function TurnButton({ command: { title, icon, isOffered, run } }: { command: Command }) {
  // Not `disabled`, which would drop the focus at the last step.
  return (
    <button
      type="button"
      class="icon-button turn-button"
      aria-label={title}
      aria-disabled={!isOffered}
      title={title}
      onClick={run}
    >
      {icon && <Icon name={icon} />}
    </button>
  );
}

export function HistoryButtons({ playground }: { playground: Playground }) {
  const { undo, redo, history } = commandsOf(playground);
  return (
    <div class="history-buttons" role="group" aria-label="Changes to the workspace">
      <TurnButton command={undo} />
      <TurnButton command={redo} />
      <CommandButton command={history} />
    </div>
  );
}
