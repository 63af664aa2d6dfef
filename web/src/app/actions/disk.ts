// Writes a workspace's edits to its folder.
import { bytesOf } from '../../workspace/encoding';
import { fileHandle, type Edit } from '../../workspace/origins/folder';
import { readSource } from '../../workspace/origins/reader';
import { messageOf } from '../../workspace/origins/trouble';
import { isPath, nameOf } from '../../workspace/paths';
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

/** The workspace once `saved` is on the disk at `path`. The user may have typed on meanwhile. */
function withSaved(workspace: Workspace, path: string, saved: WorkspaceFile): Workspace {
  const file = workspace.files.get(path);
  if (!file) return workspace;
  const displaced = workspace.displaced?.filter((it) => it.path !== path);
  return withFiles({ ...workspace, displaced }, [
    [path, { ...file, bytes: saved.bytes, original: saved.text }],
  ]);
}

async function editByHandle(top: FileSystemDirectoryHandle, path: string): Promise<Edit> {
  const handle = await fileHandle(top, path, true);
  const file = await handle.getFile();
  const write: Edit['write'] = async (bytes) => {
    const stream = await handle.createWritable();
    await stream.write(bytes);
    await stream.close();
    return true;
  };
  // Asking for a handle has made the file, if there was none.
  return { present: file.size > 0 ? file : undefined, write };
}

/** Writes the edited files to the folder, but none that has changed there too unless `force`. */
export async function saveToFolder(playground: Playground, force = false): Promise<void> {
  const sources = playground.sources.value;
  const top = sources.handle;
  const edit = top ? (path: string) => editByHandle(top, path) : sources.folder.value?.edit;
  if (!edit) {
    const action = {
      label: 'Export a zip',
      run: () => void playground.attempt(() => exportZip(playground)),
    };
    const text = playground.keeper.atRisk.value
      ? 'Storage is full or blocked.'
      : 'Your work is saved in this browser as you type.';
    playground.notice.value = { text, action, brief: true };
    return;
  }
  if (top && (await top.requestPermission({ mode: 'readwrite' })) !== 'granted') return;
  const [written, clashes, failures]: [string[], string[], string[]] = [[], [], []];
  for (const [path, file] of sources.workspace.files) {
    if (!isEdited(file) || !isPath(path)) continue;
    try {
      const target = await edit(path);
      const there = target.present && (await readSource(target.present, playground.connection));
      const isNewer = there && ![file.original, file.text].includes(there.text);
      const isSameFile = there?.text === file.original && !displacedAt(sources.workspace, path);
      const saved = there && isSameFile ? withFormOf(file, there) : file;
      if ((isNewer && !force) || !(await target.write(new Uint8Array(bytesOf(saved))))) {
        clashes.push(nameOf(path));
        continue;
      }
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
      ? `Saved ${written.join(', ')} to ${sources.workspace.folder ?? 'the folder'}.`
      : brief
        ? 'Nothing has been edited.'
        : '',
    clashes.length > 0 ? `Not saved, because changed on the disk too: ${clashes.join(', ')}.` : '',
  ];
  const overwrite = {
    label: 'Overwrite',
    run: () => void playground.attempt(() => saveToFolder(playground, true)),
  };
  const text = [...said, ...failures].join(' ').trim();
  playground.notice.value = {
    text,
    brief,
    action: top && clashes.length > 0 ? overwrite : undefined,
  };
}
