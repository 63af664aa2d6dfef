// Renaming in all files: a field under the text takes the new name.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Prose } from '../../components/code';
import { counted } from '../../components/controls';
import type { Session } from './session';

export async function beginRenaming(session: Session): Promise<void> {
  const { view, cursor } = session;
  const answer = await session.ask('renamable', cursor);
  if (view.state.readOnly) session.say('Not renamed. This file is read-only.');
  else if (answer && 'refused' in answer) session.say(`Not renamed. ${answer.refused}`);
  else if (answer) {
    session.renaming.value = { name: answer.done.name, offset: cursor, doc: view.state.doc };
  }
}

/** Gives the reason if nothing was renamed. */
async function rename(session: Session, name: string): Promise<string | undefined> {
  const begun = session.renaming.value;
  if (!begun || name === begun.name) return undefined;
  const isSameText = begun.doc === session.view.state.doc;
  const answer = isSameText ? await session.ask('rename', begun.offset, begun.offset, name) : null;
  if (session.renaming.value !== begun) return undefined;
  if (!answer) return 'The text has changed meanwhile.';
  if ('refused' in answer) return answer.refused;
  const { host, path } = session.shown();
  const paths = new Set(answer.done.map(({ place }) => place.path));
  const places = counted(answer.done.length, 'place');
  if (paths.size === 1 && paths.has(path)) {
    session.edit(answer.done);
    session.say(`Renamed in ${places}.`);
    return undefined;
  }
  const label = `Renamed ${begun.name} to ${name} in ${places} of ${counted(paths.size, 'file')}`;
  if (!host.replace) return `\`${begun.name}\` is also named in another file.`;
  return host.replace(label, begun.name, answer.done);
}

export function RenameForm({ session }: { session: Session }) {
  const begun = session.renaming.value;
  const input = useRef<HTMLInputElement>(null);
  const [status, setStatus] = useState('');
  useLayoutEffect(() => {
    if (!input.current) return;
    input.current.value = begun?.name ?? '';
    input.current.focus();
    input.current.select();
    setStatus('');
  }, [begun]);
  const close = () => {
    session.renaming.value = undefined;
    session.view.focus();
  };
  const submit = async () => {
    setStatus('Checking that the records stay the same…');
    const reason = await rename(session, input.current?.value.trim() ?? '');
    if (session.renaming.value !== begun) return;
    if (reason === undefined) close();
    else setStatus(`Not renamed. ${reason}`);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    if (event.key === 'Enter') void submit();
    else close();
  };
  return (
    <div class="assist-menu" role="group" aria-label="Rename">
      <div class="assist-menu-head">
        <b>Rename {begun?.name} to</b>
        <input
          ref={input}
          aria-label="New name"
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          onKeyDown={onKeyDown}
        />
        <button type="button" class="button" onClick={() => void submit()}>
          Rename
        </button>
        <button type="button" class="button" onClick={close}>
          Cancel
        </button>
      </div>
      <p role="alert">
        <Prose text={status} />
      </p>
    </div>
  );
}
