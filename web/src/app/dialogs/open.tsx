// The ways to bring sources in: files, a zip, a folder, or a file on GitHub.
import { useRef, useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { pickedFolder, uploadedFolder, type Folder } from '../../workspace/origins/folder';
import { allowHost, host } from '../../workspace/origins/host';
import { parsePull, parseReference } from '../../workspace/origins/reference';
import { messageOf } from '../../workspace/origins/trouble';
import { openFolder, openFromGitHub, openPull, readZip, reconnect } from '../actions';
import type { Playground } from '../playground';
import { Card } from './card';
import type { DialogProps } from './props';

const SAMPLE = 'llvm/llvm-project@main:llvm/lib/Target/BPF/BPFInstrInfo.td';

/** Runs something that contacts the host, and gives the line that says how it is going. */
export function useFetching(usual: string) {
  const [state, setState] = useState<'busy' | Error>();
  const attempts = useRef(0);
  const attempt = (work: () => Promise<unknown>) => {
    const serial = ++attempts.current;
    const settle = (outcome?: Error) => serial === attempts.current && setState(outcome);
    setState('busy');
    work().then(
      () => settle(),
      (error: unknown) => settle(new Error(messageOf(error))),
    );
  };
  const line = (
    <p class={state instanceof Error ? 'fault' : 'muted'} role="status">
      {state === 'busy' ? `Fetching from ${host}…` : (state?.message ?? usual)}
    </p>
  );
  return { attempt, line, failed: state instanceof Error };
}

function FromGitHub({ playground }: { playground: Playground }) {
  const [typed, setTyped] = useState('');
  const { attempt, line, failed } = useFetching(
    `The address of a file or a pull request, or owner/repo@ref:path. Files are fetched from ${host}.`,
  );
  const submit = (event: Event) => {
    event.preventDefault();
    attempt(async () => {
      const pull = parsePull(typed);
      if (pull) {
        allowHost();
        return openPull(playground, pull);
      }
      const reference = parseReference(typed);
      if (!reference?.path)
        throw new Error(
          `Give the address of a file or a pull request on GitHub, or a name such as ${SAMPLE}`,
        );
      await openFromGitHub(playground, reference);
    });
  };
  return (
    <section>
      <h3>From GitHub</h3>
      <form class="row" onSubmit={submit}>
        <input
          class="field mono"
          aria-label="File on GitHub"
          placeholder={SAMPLE}
          value={typed}
          autofocus
          spellcheck={false}
          autocapitalize="off"
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <button type="submit" class="button primary">
          {failed ? 'Try again' : 'Fetch'}
        </button>
      </form>
      {line}
    </section>
  );
}

export function OpenSourcesDialog(props: DialogProps & { reopening: (() => unknown) | undefined }) {
  const { playground, onClose, reopening } = props;
  const picker = useRef<HTMLInputElement>(null);
  const name = playground.workspace.folder ?? '';
  const isZip = reopening !== undefined && /\.zip$/i.test(name);
  const take = (folder: Folder) =>
    reopening ? reconnect(playground, folder, reopening) : openFolder(playground, folder);
  const takeFiles = async (files: File[]) => {
    const isWanted = playground.beginOpening();
    const content =
      isZip && files[0] ? await readZip(playground, files[0]) : { folder: uploadedFolder(files) };
    if ('folder' in content && isWanted()) await take(content.folder);
  };
  const pick = async () => {
    const handle = await window.showDirectoryPicker?.({ id: 'sources' }).catch(() => undefined);
    if (handle) await take(pickedFolder(handle));
  };

  return (
    <Dialog title={reopening ? `Open ${name} again` : 'Open'} onClose={onClose}>
      <div class="sections">
        <section>
          <h3>From this computer</h3>
          <ul class="cards">
            {!reopening && (
              <Card
                icon="file"
                title="Files or a zip"
                onClick={() => document.getElementById('file-picker')?.click()}
              >
                Files join your workspace. A zip opens as a new one.
              </Card>
            )}
            <Card
              icon="open"
              title={isZip ? 'Zip' : 'Folder'}
              onClick={() => picker.current?.click()}
            >
              A target, a dialect or all of llvm-project. Files are read when needed.
            </Card>
            {window.showDirectoryPicker && !isZip && (
              <Card
                icon="rename"
                title="Folder, edited in place"
                onClick={() => void playground.attempt(pick)}
              >
                Also follows changes on the disk, and can save to it. Best for a checkout.
              </Card>
            )}
          </ul>
          <p class="muted">
            Nothing leaves the browser, even if its prompt says “upload”. You can also drop these on
            the page.
          </p>
          <input
            ref={picker}
            type="file"
            hidden
            {...{ webkitdirectory: !isZip }}
            onChange={({ currentTarget }) => {
              const files = [...(currentTarget.files ?? [])];
              void playground.attempt(() => takeFiles(files));
            }}
          />
        </section>
        {!reopening && <FromGitHub playground={playground} />}
      </div>
    </Dialog>
  );
}
