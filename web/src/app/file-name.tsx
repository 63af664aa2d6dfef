// Asks for the name of a new or renamed file.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Dialog } from '../components/dialog';
import { nameFault } from '../workspace/workspace';
import type { Playground } from './playground';

export function FileNameDialog(props: {
  playground: Playground;
  renaming: string | undefined;
  onClose: () => void;
}) {
  const { playground, renaming, onClose } = props;
  const input = useRef<HTMLInputElement>(null);
  const [fault, setFault] = useState<string>();
  useLayoutEffect(() => input.current?.select(), []);

  const submit = (event: Event) => {
    event.preventDefault();
    const path = input.current?.value.trim() ?? '';
    const found = nameFault([...playground.workspace.files.keys()], path);
    if (path === renaming) onClose();
    else if (found) setFault(found);
    else playground.nameFile(renaming, path);
  };

  return (
    <Dialog title={renaming ? 'Rename file' : 'New file'} onClose={onClose}>
      <form class="file-name" onSubmit={submit}>
        <label class="filter">
          <input
            ref={input}
            class="mono"
            aria-label="File name"
            defaultValue={renaming}
            placeholder="ops.td"
            autofocus
            spellcheck={false}
            autocapitalize="off"
          />
        </label>
        <button type="submit" class="button">
          {renaming ? 'Rename' : 'Create'}
        </button>
      </form>
      <p class="muted" role="status">
        {fault ?? 'An include names the file by this path.'}
      </p>
    </Dialog>
  );
}
