// Opens what the user brings: files, a folder, a zip, or a file on GitHub.
import { counted } from '../../components/controls';
import type { SourceFile } from '../../engine/project';
import { Unreadable } from '../../workspace/document';
import { firstExample } from '../../workspace/example';
import { withTrueRef } from '../../workspace/origins/api';
import { droppedFolder, type Folder } from '../../workspace/origins/folder';
import { fetchFile } from '../../workspace/origins/github';
import { allowHost } from '../../workspace/origins/host';
import { inParallel, readSource } from '../../workspace/origins/reader';
import { rootOfTarget, type Reference } from '../../workspace/origins/reference';
import { messageOf } from '../../workspace/origins/trouble';
import { canBeRoot, isTemplate, nameOf } from '../../workspace/paths';
import type { Sources } from '../../workspace/sources';
import {
  createWorkspace,
  originName,
  withFiles,
  withTab,
  type Workspace,
} from '../../workspace/workspace';
import type { Playground } from '../playground';
import { findRoot, missing } from './navigate';

/** A folder of up to so many files is read whole, and its root is guessed. */
const FEW_FILES = 100;
/** So many files are named in the history. More are counted. */
const FEW_NAMES = 3;
/** How long a folder may take to list before the user is shown what has been found. */
const LISTING_MS = 1000;

export const failure = (name: string, error: unknown) =>
  error instanceof Unreadable
    ? `${name} ${error.message}.`
    : `${name} was not opened: ${messageOf(error)}.`;

/** Only a file that includes the `present` root takes its place. A `.td` file goes before any other. */
function chooseRoot(
  playground: Playground,
  files: ReadonlyMap<string, SourceFile>,
  added = files,
  present?: string,
) {
  const isTd = (path: string) => /\.td$/i.test(path);
  const isCandidate = [...files.keys()].some(isTd) ? isTd : canBeRoot;
  const candidates = [...files]
    .filter(([path]) => path === present || isCandidate(path))
    .map(([path, { text }]) => ({ path, text, new: added.has(path) }));
  return playground.connection.call('chooseRoot', candidates, present);
}

/** Adds files to the user's workspace, or starts one with them if they have no place in it. */
async function adopt(playground: Playground, added: ReadonlyMap<string, SourceFile>) {
  const { example, files } = playground.workspace;
  const tabs = [...added.keys()];
  // The first example's view was no choice of the user's, and may not suit these files.
  const isUnchosen = example === firstExample.id && playground.workspace.view === firstExample.view;
  const kept = isUnchosen ? 'records' : playground.workspace.view;
  const view = tabs.some(isTemplate) ? 'output' : kept;
  const isBlank = [...files.values()].every(({ text }) => text === '');
  // Templates and patches alone are meant for the records that are open.
  const keepsRoot = !tabs.some(canBeRoot);
  const present = playground.workspace.root;
  const fresh =
    !keepsRoot &&
    (example !== undefined || isBlank || originName(playground.workspace) !== undefined);
  const root = keepsRoot
    ? present
    : await (fresh
        ? chooseRoot(playground, added)
        : chooseRoot(
            playground,
            new Map([...files, ...added]),
            added,
            files.get(present)?.text.trim() ? present : undefined,
          ));
  if (root === undefined) return;
  if (fresh) {
    playground.open({ ...createWorkspace(root, added, root, view), tabs });
    playground.update(playground.workspace);
    return;
  }
  const { workspace } = playground;
  const replaced = tabs.filter(
    (path) => ![undefined, added.get(path)?.text].includes(workspace.files.get(path)?.text),
  );
  const opened = [...tabs, added.has(root) ? root : (tabs[0] ?? root)];
  const changed = opened.reduce(withTab, { ...withFiles(workspace, added), root, view });
  const named = (paths: string[]) =>
    paths.length > FEW_NAMES ? counted(paths.length, 'file') : paths.join(', ');
  if (replaced.length > 0) playground.overwrite(`Replaced ${named(replaced)}`, changed);
  else playground.timeline.perform(`Added ${named(tabs)}`, changed);
}

export async function readZip(playground: Playground, file: File) {
  const zip = await import('../../workspace/origins/zip');
  return zip.readZip(file, (blob) => readSource(blob, playground.connection));
}

export async function addFiles(playground: Playground, chosen: readonly File[]): Promise<void> {
  const files = new Map<string, SourceFile>();
  const failures: string[] = [];
  playground.dialog.value = undefined;
  for (const file of chosen) {
    try {
      if (!/\.zip$/i.test(file.name)) {
        files.set(file.name, await readSource(file, playground.connection));
        continue;
      }
      const content = await readZip(playground, file);
      if ('folder' in content) await openFolder(playground, content.folder);
      else openWhole(playground, content.workspace, true);
    } catch (error) {
      failures.push(failure(file.name, error));
    }
  }
  if (files.size > 0) await adopt(playground, files);
  if (failures.length > 0)
    playground.notice.value = { ...playground.notice.value, text: failures.join(' ') };
}

export function addDropped(playground: Playground, entries: FileSystemEntry[], files: File[]) {
  const hasFolder = entries.some(({ isDirectory }) => isDirectory);
  return hasFolder ? openFolder(playground, droppedFolder(entries)) : addFiles(playground, files);
}

/** Reads the root and all that it includes from the workspace's repository. */
async function gather(sources: Sources): Promise<void> {
  const { reached } = await sources.follow();
  const { root } = sources.workspace;
  if (reached.length === 0) throw missing(sources.workspace, root);
}

/** Opens a workspace whose root is chosen already. */
export function openWhole(playground: Playground, workspace: Workspace, isKept = false): void {
  playground.open(workspace, (sources) => {
    if (isKept) playground.update(workspace);
    // An export has brought the repository's files along, which a link has not.
    const isWhole = [...workspace.files.values()].some(({ original }) => original !== undefined);
    if (workspace.repository && !isWhole && workspace.rootFor === undefined)
      void sources.hold(() => gather(sources));
  });
}

/** Opens one file of a folder. With no `path`, guesses one or lets the user choose. */
export async function openFolder(playground: Playground, folder: Folder, path?: string) {
  const isWanted = playground.beginOpening();
  const files = new Map<string, SourceFile & { original: string }>();
  const read = async (each: string) => {
    const blob = await folder.read(each);
    const source = blob && (await readSource(blob, playground.connection));
    if (source) files.set(each, { ...source, original: source.text });
  };
  try {
    const patience = new Promise((resolve) => setTimeout(resolve, path ? 0 : LISTING_MS));
    const isListed = await Promise.race([folder.listed.then(() => true), patience]);
    if (!isWanted()) return;
    const paths = folder.paths.value;
    if (path === undefined && (!isListed || paths.length > FEW_FILES)) {
      playground.dialog.value = { kind: 'choose', folder };
      return;
    }
    await inParallel(path === undefined ? paths : [path], read);
    const sorted = new Map([...files].sort(([a], [b]) => (a < b ? -1 : 1)));
    const first = path ?? (await chooseRoot(playground, sorted));
    if (!isWanted()) return;
    if (first === undefined || files.size === 0) throw new Error('it has no .td files');
    const created = createWorkspace(nameOf(first), sorted, first, 'records');
    playground.open({ ...created, rootFor: first, folder: folder.name }, (sources) => {
      playground.update(playground.workspace);
      sources.connect(folder);
      void sources.hold(() => findRoot(playground, sources));
    });
  } catch (error) {
    if (!isWanted()) return;
    playground.dialog.value = undefined;
    playground.notice.value = { text: failure(folder.name, error) };
  }
}

/** Opens a file of a repository. It is saved once it is edited, and till then `address` names it. */
export function openReference(
  playground: Playground,
  reference: Reference,
  view: string,
  address: string,
) {
  const { repository, path, line } = reference;
  const workspace = {
    ...createWorkspace(nameOf(path), new Map(), path, view),
    rootFor: path,
    repository,
    example: address,
  };
  playground.open(workspace, (sources) => {
    let unshown = line;
    void sources.hold(async () => {
      await sources.take([path]);
      // Trying again must not take the cursor from where the user is typing.
      if (unshown !== undefined && sources.isOpen && sources.workspace.files.has(path)) {
        playground.showLine(path, unshown);
        unshown = undefined;
      }
      await findRoot(playground, sources);
    });
  });
}

/** For a reference that the user gave, which also chooses the host. Throws if there is no such file. */
export async function openFromGitHub(playground: Playground, given: Reference, view = 'records') {
  allowHost();
  const isWanted = playground.beginOpening();
  const reference = await withTrueRef(given);
  const { repository, line } = reference;
  if (!reference.path) throw new Error(`Give a file of ${repository.name}@${repository.ref}.`);
  // The address of a target's folder means its root.
  const path = reference.path.replace(
    /\blib\/Target\/(\w+)$/,
    (folder, name: string) => `${folder}/${rootOfTarget(name)}`,
  );
  if (!canBeRoot(path)) throw new Error(`${nameOf(path)} is not a TableGen file.`);
  const file = await fetchFile(repository, path);
  if (!isWanted()) return;
  if (!file) throw missing({ ...playground.workspace, repository }, path);
  const text = `${repository.name}@${repository.ref}:${path}${line === undefined ? '' : `:${line}`}`;
  const escaped = encodeURIComponent(text).replace(/%(2F|40|3A)/g, decodeURIComponent);
  playground.setAddress(`#github=${escaped}${view === 'records' ? '' : `&view=${view}`}`);
  openReference(playground, { repository, path, line }, view, location.hash);
}
