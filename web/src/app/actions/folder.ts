// Follows a workspace's folder: gets it back after a reload, and reads what changed on the disk.
import { counted } from '../../components/controls';
import type { SourceFile } from '../../engine/project';
import { following } from '../../workspace/following';
import { pickedFolder, servedFolder, type Folder } from '../../workspace/origins/folder';
import { inParallel, readSource } from '../../workspace/origins/reader';
import type { Sources } from '../../workspace/sources';
import type { Workspace } from '../../workspace/workspace';
import type { Playground } from '../playground';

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
