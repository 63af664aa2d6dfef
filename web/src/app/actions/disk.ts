// Keeps a workspace and its folder in step: follows changes on the disk, and writes edits to it.
import { counted } from '../../components/controls';
import type { SourceFile } from '../../engine/project';
import { bytesOf } from '../../workspace/encoding';
import { following } from '../../workspace/following';
import {
  fileHandle,
  pickedFolder,
  servedFolder,
  type Folder,
} from '../../workspace/origins/folder';
import { inParallel, readSource } from '../../workspace/origins/reader';
import { messageOf } from '../../workspace/origins/trouble';
import { isPath, nameOf } from '../../workspace/paths';
import type { Sources } from '../../workspace/sources';
import {
  displacedAt,
  isEdited,
  withFiles,
  withFormOf,
  type Workspace,
  type WorkspaceFile,
} from '../../workspace/workspace';
import type { Playground } from '../playground';
import { exportZip } from './export';

/** The folder, if the page may have it again without asking. */
async function regain(sources: Sources): Promise<Folder | undefined> {
  await sources.restored;
  const { handle, served } = sources.savedFolder.value ?? {};
  if (handle && (await handle.queryPermission({ mode: 'read' })) === 'granted')
    return pickedFolder(handle);
  const folder = served ? await servedFolder().catch(() => undefined) : undefined;
  return folder?.name === sources.workspace.folder ? folder : undefined;
}

/** When each file had last been changed on the disk as of the last look, and what it held. */
const seen = new WeakMap<Folder, Map<string, { time: number; source: SourceFile }>>();

/** The files that the folder has at these paths, less any that cannot be read just now. */
async function lookAt(playground: Playground, folder: Folder, paths: readonly string[]) {
  const known = seen.get(folder) ?? new Map<string, { time: number; source: SourceFile }>();
  seen.set(folder, known);
  const disk = new Map<string, SourceFile | undefined>();
  const look = async (path: string) => {
    const blob = await folder.read(path);
    const time = blob instanceof File ? blob.lastModified : NaN;
    const last = known.get(path);
    const source =
      last?.time === time ? last.source : blob && (await readSource(blob, playground.connection));
    if (source) known.set(path, { time, source });
    disk.set(path, source);
  };
  await inParallel(paths, (path) => look(path).catch(() => undefined));
  return disk;
}

/** Follows the folder in each file that has not been edited here. */
async function reread(playground: Playground, sources: Sources, folder: Folder): Promise<void> {
  const before = sources.workspace;
  const read = [...before.files].flatMap(([path, file]) =>
    file.original === undefined ? [] : path,
  );
  const disk = await lookAt(playground, folder, [...read, ...before.removed]);
  sources.reader.forget();
  // A folder that was moved or unplugged seems to have lost every file.
  if (!sources.isOpen || ![...disk.values()].some(Boolean)) return;
  // A file that was saved meanwhile is newer than what was seen of it.
  const originalIn = ({ files }: Workspace, path: string) => files.get(path)?.original;
  for (const path of read) {
    if (originalIn(before, path) !== originalIn(sources.workspace, path)) disk.delete(path);
  }
  const { workspace, changed, deleted } = following(sources.workspace, disk);
  if (workspace === sources.workspace) return;
  playground.keeper.adjust(workspace);
  const said = [
    changed.length > 0 && `Read ${counted(changed.length, 'changed file')} from ${folder.name}.`,
    deleted.length > 0 && `${folder.name} no longer has ${counted(deleted.length, 'file')}.`,
  ];
  const text = said.filter(Boolean).join(' ');
  if (text) playground.notice.value = { text, brief: true };
}

export async function refreshFolder(playground: Playground): Promise<void> {
  const sources = playground.sources.value;
  const folder = sources.folder.value ?? (await regain(sources));
  if (!folder?.relist) return;
  const isNew = !sources.folder.value;
  if (isNew) sources.connect(folder);
  await reread(playground, sources, folder);
  // A file that was missing may be there now.
  const problems = playground.project.value.state.value.latest?.summary.problems ?? [];
  if (sources.isOpen && problems.some(({ code }) => code === 'missing-file')) playground.retry();
  if (isNew) return;

  await folder.listed;
  const listed = folder.paths.value;
  // If its server has stopped, the folder stays as it was last seen.
  await folder.relist().catch(() => undefined);
  if (!sources.isOpen || folder.paths.value === listed) return;
  sources.connect(folder);
  // An include may now find another file.
  playground.retry();
}

/** Goes on with a folder that the user has given the page again. */
export async function reconnect(playground: Playground, folder: Folder, then: () => unknown) {
  const sources = playground.sources.value;
  const { files, root } = playground.workspace;
  const [witness = root] = [...files].flatMap(([path, { original }]) =>
    original === undefined ? [] : path,
  );
  playground.dialog.value = undefined;
  if (!(await folder.read(witness))) {
    playground.notice.value = { text: `${folder.name} is another folder: it has no ${witness}.` };
    return;
  }
  sources.connect(folder);
  await reread(playground, sources, folder);
  await then();
}

/** Asks for the folder again, by the browser's prompt if it has kept a handle. */
export async function reopenFolder(playground: Playground, then: () => unknown): Promise<void> {
  const handle = playground.sources.value.savedFolder.value?.handle;
  const isGranted = handle && (await handle.requestPermission({ mode: 'read' })) === 'granted';
  if (isGranted) await reconnect(playground, pickedFolder(handle), then);
  else playground.dialog.value = { kind: 'open', reopening: then };
}

/** The workspace once `saved` is on the disk at `path`. The user may have typed on meanwhile. */
function withSaved(workspace: Workspace, path: string, saved: WorkspaceFile): Workspace {
  const file = workspace.files.get(path);
  if (!file) return workspace;
  const displaced = workspace.displaced?.filter((it) => it.path !== path);
  return withFiles({ ...workspace, displaced }, [
    [path, { ...file, bytes: saved.bytes, original: saved.text }],
  ]);
}

/** Writes the edited files to the folder, but none that has changed there too unless `force`. */
export async function saveToFolder(playground: Playground, force = false): Promise<void> {
  const sources = playground.sources.value;
  const top = sources.handle;
  if (!top) {
    const action = {
      label: 'Export a zip',
      run: () => void playground.act(() => exportZip(playground)),
    };
    const text = playground.keeper.atRisk.value
      ? 'Storage is full or blocked.'
      : 'Your work is saved in this browser as you type.';
    playground.notice.value = { text, action, brief: true };
    return;
  }
  if ((await top.requestPermission({ mode: 'readwrite' })) !== 'granted') return;
  const [written, clashes, failures]: [string[], string[], string[]] = [[], [], []];
  for (const [path, file] of sources.workspace.files) {
    if (!isEdited(file) || !isPath(path)) continue;
    try {
      const handle = await fileHandle(top, path, true);
      const there = await readSource(await handle.getFile(), playground.connection);
      if (!force && ![file.original, file.text, ''].includes(there.text)) {
        clashes.push(nameOf(path));
        continue;
      }
      const isSameFile = there.text === file.original && !displacedAt(sources.workspace, path);
      const saved = isSameFile ? withFormOf(file, there) : file;
      const stream = await handle.createWritable();
      await stream.write(new Uint8Array(bytesOf(saved)));
      await stream.close();
      written.push(nameOf(path));
      sources.reader.forget();
      if (sources.isOpen) playground.update(withSaved(sources.workspace, path, saved));
    } catch (error) {
      failures.push(`${nameOf(path)} was not saved: ${messageOf(error)}`);
    }
  }
  const brief = clashes.length + failures.length === 0;
  const said = [
    written.length > 0
      ? `Saved ${written.join(', ')} to ${top.name}.`
      : brief
        ? 'Nothing has been edited.'
        : '',
    clashes.length > 0 ? `Not saved, because changed on the disk too: ${clashes.join(', ')}.` : '',
  ];
  const overwrite = {
    label: 'Overwrite',
    run: () => void playground.act(() => saveToFolder(playground, true)),
  };
  const text = [...said, ...failures].join(' ').trim();
  playground.notice.value = { text, brief, action: clashes.length > 0 ? overwrite : undefined };
}
