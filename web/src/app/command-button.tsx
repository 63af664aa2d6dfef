// The buttons of commands.
import { IconButton } from '../components/controls';
import { Icon } from '../components/icon';
import type { Command } from './commands';

/** Just the icon, unless the command has none or the button `isLabelled`. */
export function CommandButton(props: { command: Command; isLabelled?: boolean }) {
  const { title, detail, icon, isOffered = true, run } = props.command;
  if (!isOffered) return null;
  if (icon && !props.isLabelled) return <IconButton icon={icon} label={title} onClick={run} />;
  return (
    <button type="button" class="button" title={detail} onClick={run}>
      {icon && <Icon name={icon} />} {title}
    </button>
  );
}
