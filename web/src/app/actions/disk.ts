// Keeps a workspace and its folder in step: follows changes on the disk, and writes edits to it.
import { counted } from '../../components/controls';
import { bytesOf } from '../../workspace/encoding';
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
import { isEdited, withFiles, type WorkspaceFile } from '../../workspace/workspace';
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

/** When each file had last been changed on the disk, as of the last look. */
const seen = new WeakMap<Folder, Map<string, number>>();

/** Takes the folder's present text for each file that has not been edited here. */
async function reread(playground: Playground, sources: Sources, folder: Folder): Promise<void> {
  const times = seen.get(folder) ?? new Map<string, number>();
  seen.set(folder, times);
  const changed: [string, WorkspaceFile][] = [];
  await inParallel(sources.workspace.files, async ([path, file]) => {
    const blob = isEdited(file) ? undefined : await folder.read(path).catch(() => undefined);
    if (!blob || (blob instanceof File && times.get(path) === blob.lastModified)) return;
    if (blob instanceof File) times.set(path, blob.lastModified);
    const source = await readSource(blob, playground.connection);
    if (source.text !== file.text) changed.push([path, { ...source, original: source.text }]);
  });
  sources.reader.forget();
  const { files } = sources.workspace;
  const taken = changed.filter(
    ([path]) => files.get(path)?.original === files.get(path)?.text && files.has(path),
  );
  if (!sources.isOpen || taken.length === 0) return;
  playground.keeper.adjust(withFiles(sources.workspace, taken));
  playground.notice.value = {
    text: `Read ${counted(taken.length, 'changed file')} from ${folder.name}.`,
    brief: true,
  };
}

export async function refreshFolder(playground: Playground): Promise<void> {
  const sources = playground.sources.value;
  const folder = sources.folder.value ?? (await regain(sources));
  if (!folder?.isLive) return;
  if (!sources.folder.value) sources.connect(folder);
  await reread(playground, sources, folder);
  // A file that was missing may be there now.
  const problems = playground.project.value.state.value.latest?.summary.problems ?? [];
  if (sources.isOpen && problems.some(({ code }) => code === 'missing-file')) playground.retry();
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
      const { text: there } = await readSource(await handle.getFile(), playground.connection);
      if (!force && ![file.original, file.text, ''].includes(there)) {
        clashes.push(nameOf(path));
        continue;
      }
      const stream = await handle.createWritable();
      await stream.write(new Uint8Array(bytesOf(file)));
      await stream.close();
      written.push(nameOf(path));
      const now = sources.workspace.files.get(path);
      if (now && sources.isOpen)
        playground.update(withFiles(sources.workspace, [[path, { ...now, original: file.text }]]));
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
