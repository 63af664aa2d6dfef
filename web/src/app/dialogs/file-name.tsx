// Asks for the name of a new or renamed file.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { folderOf } from '../../workspace/paths';
import { nameFault, withFiles, withRenamedFile } from '../../workspace/workspace';
import type { DialogProps } from './props';

export function FileNameDialog(props: DialogProps & { renaming: string | undefined }) {
  const { playground, renaming, onClose } = props;
  const input = useRef<HTMLInputElement>(null);
  const [fault, setFault] = useState<string>();
  const home = folderOf(playground.workspace.root);
  const initial = renaming ?? (home && `${home}/`);
  useLayoutEffect(
    () => input.current?.setSelectionRange(initial.lastIndexOf('/') + 1, initial.length),
    [],
  );

  const submit = (event: Event) => {
    event.preventDefault();
    const path = input.current?.value.trim() ?? '';
    const found = nameFault(
      playground.sources.value.paths().filter((it) => it !== renaming),
      path,
    );
    setFault(found);
    if (found) return;
    onClose();
    if (renaming === undefined) {
      playground.timeline.perform(
        `Created ${path}`,
        withFiles(playground.workspace, [[path, { text: '' }]]),
      );
      playground.showLine(path, 1);
    } else if (path !== renaming) {
      const changed = withRenamedFile(playground.workspace, renaming, path);
      const rename = { from: renaming, to: path };
      playground.timeline.perform(`Renamed ${renaming} to ${path}`, changed, rename);
    }
  };

  return (
    <Dialog title={renaming ? 'Rename file' : 'New file'} onClose={onClose}>
      <form class="row" onSubmit={submit}>
        <input
          ref={input}
          class="field mono"
          aria-label="File name"
          defaultValue={initial}
          placeholder="ops.td"
          maxLength={1024}
          autofocus
          spellcheck={false}
          autocapitalize="off"
        />
        <button type="submit" class="button primary">
          {renaming ? 'Rename' : 'Create'}
        </button>
      </form>
      <p class={fault ? 'fault' : 'muted'} role="status">
        {fault ??
          'An include names the file by this path, or by its path from the root’s folder. A name that ends in .jinja makes a template.'}
      </p>
    </Dialog>
  );
}
