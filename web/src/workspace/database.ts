// Keeps workspaces in IndexedDB, a record to a file, so that saving an edit writes only that file.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { FORMAT, fromDocument, fromEntry, toDocument, toEntry, type FileEntry } from './document';
import { isSameBytes } from './encoding';
import { joinFile, withTheirSettings } from './other-tab';
import { variantOf } from './paths';
import { isEdited, originName, type Workspace, type WorkspaceFile } from './workspace';

/** What the gallery shows of a saved workspace. */
export interface Listed {
  id: string;
  format: number;
  title: string;
  origin: string | undefined;
  /** How many files the user made or changed. */
  edited: number;
  /** Milliseconds since 1970. */
  savedAt: number;
}

export interface SavedFolder {
  paths: readonly string[];
  handle?: FileSystemDirectoryHandle;
  served?: boolean;
}

interface Schema extends DBSchema {
  workspaces: { key: string; value: Listed };
  settings: { key: string; value: object };
  files: { key: [id: string, path: string]; value: FileEntry & { savedAt: number } };
  folders: { key: string; value: SavedFolder };
  fetched: { key: string; value: { bytes: ArrayBuffer; fetchedAt: number } };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

/** Rejects where storage is blocked. */
export async function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>('tdlab', 1, {
    upgrade(created) {
      for (const store of ['workspaces', 'settings', 'files', 'folders', 'fetched'] as const) {
        created.createObjectStore(store);
      }
    },
    // A newer release in another tab is waiting to upgrade it.
    blocking() {
      void opened?.then((it) => it.close());
      opened = undefined;
    },
    terminated: () => (opened = undefined),
  });
  return opened;
}

/** Arrays sort after all strings. */
const filesOf = (id: string) => IDBKeyRange.bound([id], [id, []]);

export function listed(workspace: Workspace, savedAt: number): Listed {
  const { id, title, files } = workspace;
  const edited = [...files.values()].filter(isEdited).length;
  return { id, format: FORMAT, title, origin: originName(workspace), edited, savedAt };
}

export async function load(id: string) {
  const work = (await database()).transaction(['workspaces', 'settings', 'files']);
  const [summary, settings, files] = await Promise.all([
    work.objectStore('workspaces').get(id),
    work.objectStore('settings').get(id),
    work.objectStore('files').getAll(filesOf(id)),
  ]);
  if (!summary) return undefined;
  const fileTimes = new Map(files.map(({ path, savedAt }) => [path, savedAt]));
  return {
    workspace: fromDocument(id, { ...settings, files }),
    savedAt: summary.savedAt,
    fileTimes,
  };
}

export async function forget(id: string): Promise<void> {
  const stores = ['workspaces', 'settings', 'files', 'folders'] as const;
  const work = (await database()).transaction(stores, 'readwrite');
  const keyIn = (store: string) => (store === 'files' ? filesOf(id) : id);
  await Promise.all([...stores.map((it) => work.objectStore(it).delete(keyIn(it))), work.done]);
}

/** Undefined stands for a file that was removed. */
export type FileChanges = [path: string, file: WorkspaceFile | undefined][];

export const isSameFile = (a: WorkspaceFile | undefined, b: WorkspaceFile | undefined) =>
  a?.text === b?.text && a?.original === b?.original && isSameBytes(a?.bytes, b?.bytes);

export function changedFiles(base: Workspace | undefined, { files }: Workspace): FileChanges {
  const paths = new Set([...(base?.files.keys() ?? []), ...files.keys()]);
  const changed = [...paths].filter((path) => !isSameFile(base?.files.get(path), files.get(path)));
  return changed.map((path) => [path, files.get(path)]);
}

/** What one save wrote, as the other tabs are told it. */
export interface Written {
  id: string;
  hasSettings: boolean;
  paths: string[];
}

/** The present state of what a save wrote; undefined if the workspace has been deleted. */
export async function reload({ id, hasSettings, paths }: Written) {
  const work = (await database()).transaction(['workspaces', 'settings', 'files']);
  const [key, settings, ...entries] = await Promise.all([
    work.objectStore('workspaces').getKey(id),
    hasSettings ? work.objectStore('settings').get(id) : undefined,
    ...paths.map((path) => work.objectStore('files').get([id, path])),
  ]);
  if (key === undefined) return undefined;
  const files: FileChanges = paths.map((path, at) => [path, entries[at] && fromEntry(entries[at])]);
  return { settings: settings && fromDocument(id, settings), files };
}

/**
 * Writes what differs from `base`, which is the workspace as this tab last knew it to be saved, and
 * joins it with what another tab has saved meanwhile. A text of theirs that cannot be joined is
 * kept under a name of its own, which is among the `rescued`. `isJoined` tells whether any file was
 * written otherwise than this tab has it.
 */
export async function save(workspace: Workspace, base: Workspace | undefined, savedAt: number) {
  const { id } = workspace;
  const work = (await database()).transaction(['workspaces', 'settings', 'files'], 'readwrite');
  const files = work.objectStore('files');
  const written: Written = { id, hasSettings: false, paths: [] };
  const rescued: string[] = [];
  let isJoined = false;
  const put = (path: string, file: WorkspaceFile | undefined) => {
    written.paths.push(path);
    return file
      ? files.put({ ...toEntry(path, file), savedAt }, [id, path])
      : files.delete([id, path]);
  };

  const writeFile = async ([path, mine]: FileChanges[number], paths: Set<string>) => {
    const stored = await files.get([id, path]);
    const theirs = stored && fromEntry(stored);
    const joined = theirs ? joinFile(base?.files.get(path), mine, theirs) : mine;
    isJoined ||= joined === 'clash' || !isSameFile(joined, mine);
    await put(path, joined === 'clash' ? mine : joined);
    if (joined !== 'clash' || !theirs || !isEdited(theirs)) return;
    const copy = variantOf(path, 'other-tab', (it) => paths.has(it) || workspace.files.has(it));
    rescued.push(copy);
    await put(copy, { text: theirs.text, bytes: theirs.bytes });
  };
  const writeSettings = async (before: Workspace | undefined) => {
    const settings = work.objectStore('settings');
    const stored = before && (await settings.get(id));
    const joined = stored
      ? withTheirSettings(before, workspace, fromDocument(id, stored))
      : workspace;
    written.hasSettings = true;
    await settings.put(toDocument(joined, []), id);
  };
  const writeAll = async () => {
    // Another tab may have deleted it.
    const before = (await work.objectStore('workspaces').getKey(id)) ? base : undefined;
    const keys = Object.keys(workspace) as (keyof Workspace)[];
    if (keys.some((key) => key !== 'files' && workspace[key] !== before?.[key])) {
      await writeSettings(before);
    }
    const paths = new Set((await files.getAllKeys(filesOf(id))).map(([, path]) => path));
    await Promise.all(changedFiles(before, workspace).map((each) => writeFile(each, paths)));
    await work.objectStore('workspaces').put(listed(workspace, savedAt), id);
  };
  const writing = writeAll().catch((error: unknown) => {
    // A request that fails aborts the rest by itself; one that throws does not.
    if (!work.error) work.abort();
    throw error;
  });
  await Promise.all([writing, work.done]);
  return { written, isJoined, rescued };
}
