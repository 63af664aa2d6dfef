// Takes the workspace out of this browser: as a link, as a zip, or embedded in a page.
import { useEffect, useState } from 'preact/hooks';
import { useAwaited } from '../../components/awaited';
import { counted, Segmented } from '../../components/controls';
import { Dialog } from '../../components/dialog';
import { CopyButton } from '../../components/export-buttons';
import { Icon } from '../../components/icon';
import { lazy } from '../../components/lazy';
import { linkFragment } from '../../workspace/link';
import { withTrueRef } from '../../workspace/origins/api';
import { LLVM } from '../../workspace/origins/headers';
import { host } from '../../workspace/origins/host';
import { parseReference } from '../../workspace/origins/reference';
import { messageOf } from '../../workspace/origins/trouble';
import { basedOn, inUse } from '../../workspace/sharing';
import { preference, setPreference } from '../../workspace/storage';
import { isEdited, originName, type Workspace } from '../../workspace/workspace';
import { exportPatch, exportZip } from '../actions';
import type { Playground } from '../playground';
import { useFetching } from './open';
import type { DialogProps } from './props';

const Snippets = lazy(async () => (await import('../../embed/snippets')).default);

/** Chat programs and trackers cut messages at a few thousand characters. */
const LONG = 8000;
/** Firefox opens no longer address. */
const LONGEST = 1 << 20;

function contents(workspace: Workspace): string {
  const { files, repository } = workspace;
  if (!repository)
    return `It holds ${counted(files.size, 'file')}, the settings and the open view.`;
  const edited = counted([...files.values()].filter(isEdited).length, 'edited file');
  return `It holds ${edited}, the settings and the open view; the rest comes from ${originName(workspace) ?? ''}.`;
}

function Link({ playground, workspace }: { playground: Playground; workspace: Workspace }) {
  const link = useAwaited(() => {
    const { path, line = 0 } = playground.cursor.peek() ?? {};
    const place = path === workspace.tab && line > 0 ? `&line=${line + 1}` : '';
    return linkFragment(workspace).then(
      (fragment) => location.origin + location.pathname + fragment + place,
      (error: unknown) => new Error(`The link ${messageOf(error)}.`),
    );
  }, [workspace]);
  if (link === undefined) return <p class="muted">Packing…</p>;
  if (link instanceof Error || link.length > LONGEST) {
    return (
      <p class="fault">
        {link instanceof Error ? link.message : 'These files are too large for a link.'} Export a
        zip instead.
      </p>
    );
  }
  return (
    <>
      <div class="row">
        <input
          class="field mono"
          aria-label="Link"
          readOnly
          value={link}
          onFocus={(it) => it.currentTarget.select()}
        />
        <CopyButton label="Copy link" text={link} />
      </div>
      <p class="muted">
        {contents(workspace)} No server stores it.{' '}
        {link.length > LONG &&
          `At ${counted(link.length, 'character')}, it is too long for some chat programs.`}
      </p>
    </>
  );
}

/** Lets a link to a folder's files leave out those that a repository has too. */
function Base(props: { playground: Playground; onBased: (workspace: Workspace) => void }) {
  const { playground } = props;
  const isLlvm = /^(llvm|clang|mlir)\//.test(playground.workspace.root);
  const usual = isLlvm ? `${LLVM}@main` : '';
  const [typed, setTyped] = useState(() => preference('github.shared') ?? usual);
  const { attempt, line } = useFetching(
    `If this folder is a checkout, the link need hold only what differs. The files are fetched from ${host} and compared here.`,
  );
  const submit = (event: Event) => {
    event.preventDefault();
    attempt(async () => {
      const given = parseReference(typed);
      const reference = given && (await withTrueRef(given));
      if (!reference || reference.path)
        throw new Error('Give a repository and a ref, such as llvm/llvm-project@main.');
      props.onBased(
        await basedOn(
          await inUse(playground.sources.value),
          reference.repository,
          playground.connection,
        ),
      );
      setPreference('github.shared', typed);
    });
  };
  return (
    <section>
      <h3>A shorter link</h3>
      <form class="row" onSubmit={submit}>
        <input
          class="field mono"
          aria-label="Repository and ref"
          placeholder="owner/repo@ref"
          value={typed}
          spellcheck={false}
          autocapitalize="off"
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <button type="submit" class="button">
          Compare
        </button>
      </form>
      {line}
    </section>
  );
}

const WAYS = [
  { value: 'link', label: 'Link' },
  { value: 'embed', label: 'Embed' },
] as const;

export function ShareDialog({ playground, onClose }: DialogProps) {
  const [way, setWay] = useState<'link' | 'embed'>('link');
  const [shared, setShared] = useState<Workspace>();
  useEffect(() => void inUse(playground.sources.value).then(setShared), []);
  const { files, folder, removed } = playground.workspace;
  const hasEdits =
    originName(playground.workspace) !== undefined &&
    (removed.length > 0 || [...files.values()].some(isEdited));
  const fails = playground.project.value.state.value.latest?.summary.failed;
  return (
    <Dialog title="Share" onClose={onClose}>
      <div class="sections">
        <section>
          <div class="row">
            <Segmented label="Way to share" options={WAYS} value={way} onChange={setWay} />
          </div>
          {!shared && <p class="muted">Packing…</p>}
          {shared && way === 'link' && <Link playground={playground} workspace={shared} />}
          {shared && way === 'embed' && <Snippets workspace={shared} fails={fails} />}
        </section>
        {folder !== undefined && <Base playground={playground} onBased={setShared} />}
        <section>
          <h3>Files</h3>
          <div class="row">
            <p class="muted grow">
              {counted(playground.sources.value.paths().length, 'file')} with the settings, to keep
              or to open here again.
            </p>
            <button
              type="button"
              class="button"
              onClick={() => void playground.attempt(() => exportZip(playground))}
            >
              <Icon name="download" /> Export a zip
            </button>
          </div>
          {hasEdits && (
            <div class="row">
              <p class="muted grow">Your edits alone, for git apply.</p>
              <button
                type="button"
                class="button"
                onClick={() => void playground.attempt(() => exportPatch(playground))}
              >
                <Icon name="download" /> Export a patch
              </button>
            </div>
          )}
        </section>
      </div>
    </Dialog>
  );
}
