// Formatting the open file.
import { counted } from '../../components/controls';
import type { Session } from './session';

export async function formatFile(session: Session): Promise<void> {
  const answer = await session.ask('formatting');
  if (session.view.state.readOnly) session.say('Not formatted. This file is read-only.');
  else if (answer && 'refused' in answer) session.say(`Not formatted. ${answer.refused}`);
  else if (answer?.done.length === 0) session.say('This file is formatted already.');
  else if (answer) {
    session.edit(answer.done);
    session.say(`Formatted ${counted(answer.done.length, 'place')}.`);
  }
  session.view.focus();
}
