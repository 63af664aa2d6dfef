// A folder of the user's, by each way that a browser hands one over. Only names are read ahead.
import { signal, type Signal } from '@preact/signals';
import { isObject } from '../document';
import { encodePath, isPath, isTemplate } from '../paths';
import { preference } from '../storage';

/** A file that is about to be written. */
export interface Edit {
  /** What is there now. */
  present: Blob | undefined;
  /** Gives false, and writes nothing, if that has changed since. */
  write(bytes: Uint8Array<ArrayBuffer>): Promise<boolean>;
}

export interface Folder {
  readonly name: string;
  /** Its `.td` files and templates. The list grows until `listed` settles. */
  readonly paths: Signal<readonly string[]>;
  readonly listed: Promise<void>;
  /** Undefined if there is no such file. */
  read(path: string): Promise<Blob | undefined>;
  /** Brings `paths` up to date. Set if `read` sees later changes on the disk. */
  readonly relist?: () => Promise<void>;
  /** Set if the folder can be written, and opened again after a reload. */
  readonly handle?: FileSystemDirectoryHandle;
  /** Whether it comes from the server of this page. */
  readonly served?: boolean;
  /** Gives something else each time that a file which was read has changed, or one beside it. */
  readonly changes?: () => Promise<string | undefined>;
  /** Set if that server takes edits. */
  readonly edit?: (path: string) => Promise<Edit>;
}

const isSkipped = (name: string) => name.startsWith('.') || name === 'node_modules';

export const isListed = (path: string) =>
  (path.endsWith('.td') || isTemplate(path)) && isPath(path) && !path.split('/').some(isSkipped);

const listable = (paths: Iterable<string>) => [...paths].filter(isListed).sort();

/** A folder whose paths are all known from the start. */
export function fixedFolder(name: string, paths: Iterable<string>, read: Folder['read']): Folder {
  return { name, paths: signal(listable(paths)), listed: Promise.resolve(), read };
}

/** From an `<input webkitdirectory>`, whose paths begin with the folder's name. */
export function uploadedFolder(chosen: readonly File[]): Folder {
  const [name = 'Folder'] = chosen[0]?.webkitRelativePath.split('/') ?? [];
  const files = new Map(chosen.map((it) => [it.webkitRelativePath.slice(name.length + 1), it]));
  return fixedFolder(name, files.keys(), (path) => Promise.resolve(files.get(path)));
}

/** A file has no `list`. */
interface Entry {
  name: string;
  list?: () => Promise<Entry[]>;
}

/** Lists breadth first, and tests last: those are most of llvm-project, and seldom what is sought. */
async function walk(top: () => Promise<Entry[]>, onProgress?: (paths: string[]) => void) {
  const found: string[] = [];
  const [soon, late] = [[{ prefix: '', list: top }], [] as { prefix: string; list: typeof top }[]];
  const visit = async ({ prefix, list }: (typeof soon)[number]) => {
    const entries = await list().catch(() => []);
    const isBuild = prefix !== '' && entries.some(({ name }) => name === 'CMakeCache.txt');
    for (const { name, list } of isBuild ? [] : entries) {
      const path = prefix + name;
      if (!list && isListed(path)) found.push(path);
      // A link to a folder above would never end.
      if (!list || isSkipped(name) || path.length > 500) continue;
      (/(^|\/)test(\/|$)/.test(path) ? late : soon).push({ prefix: `${path}/`, list });
    }
  };
  let due = 0;
  let reported = 0;
  while (soon.length + late.length > 0) {
    await Promise.all((soon.length > 0 ? soon : late).splice(0, 16).map(visit));
    if (performance.now() < due || found.length === reported) continue;
    due = performance.now() + 300;
    reported = found.length;
    onProgress?.(found.toSorted());
  }
  return found.toSorted();
}

/** Leaves an equal list as it is, so that nothing is drawn again. */
function setPaths(paths: Folder['paths'], found: readonly string[]): void {
  if (found.join('\n') !== paths.peek().join('\n')) paths.value = found;
}

function listing(top: () => Promise<Entry[]>): Pick<Folder, 'paths' | 'listed' | 'relist'> {
  const paths = signal<readonly string[]>([]);
  const listed = walk(top, (found) => setPaths(paths, found)).then((all) => setPaths(paths, all));
  let last = listed;
  let isQueued = false;
  // A checkout takes seconds to list, so those who ask meanwhile share the next walk.
  const relist = () => {
    if (isQueued) return last;
    isQueued = true;
    last = last.then(async () => {
      isQueued = false;
      setPaths(paths, await walk(top));
    });
    return last;
  };
  return { paths, listed, relist };
}

function absentAsUndefined(error: unknown): undefined {
  const absent = ['NotFoundError', 'TypeMismatchError', 'TypeError', 'EncodingError'];
  if (!(error instanceof Error && absent.includes(error.name))) throw error;
}

const isDirectory = (entry: FileSystemEntry): entry is FileSystemDirectoryEntry =>
  entry.isDirectory;

async function entriesOf(directory: FileSystemDirectoryEntry): Promise<Entry[]> {
  const reader = directory.createReader();
  const all: FileSystemEntry[] = [];
  // Entries come in batches, and an empty one ends them.
  const next = () => new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
  for (let batch = await next(); batch.length > 0; batch = await next()) all.push(...batch);
  return all.map(asEntry);
}

function asEntry(entry: FileSystemEntry): Entry {
  return { name: entry.name, list: isDirectory(entry) ? () => entriesOf(entry) : undefined };
}

async function fileAt(entry: FileSystemEntry | undefined, path: string): Promise<Blob | undefined> {
  if (entry && path && isDirectory(entry)) {
    const found = new Promise<FileSystemEntry>((...settle) => entry.getFile(path, {}, ...settle));
    return fileAt(await found, '');
  }
  if (!entry?.isFile || path) return undefined;
  return new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle));
}

/** What was dropped: one folder, or several things that stand for the folder around them. */
export function droppedFolder(entries: readonly FileSystemEntry[]): Folder {
  const [only] = entries;
  const isOne = entries.length === 1 && only && isDirectory(only);
  const read = (path: string) => {
    const [first, ...rest] = path.split('/');
    const top = entries.find(({ name }) => name === first);
    return (isOne ? fileAt(only, path) : fileAt(top, rest.join('/'))).catch(absentAsUndefined);
  };
  const list = () => (isOne ? entriesOf(only) : Promise.resolve(entries.map(asEntry)));
  return { name: entries.map(({ name }) => name).join(', '), ...listing(list), read };
}

async function childrenOf(handle: FileSystemDirectoryHandle): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const [name, child] of handle.entries()) {
    entries.push({ name, list: child.kind === 'directory' ? () => childrenOf(child) : undefined });
  }
  return entries;
}

export async function fileHandle(top: FileSystemDirectoryHandle, path: string, create = false) {
  const parts = path.split('/');
  let folder = top;
  for (const part of parts.slice(0, -1)) folder = await folder.getDirectoryHandle(part, { create });
  return folder.getFileHandle(parts.at(-1) ?? '', { create });
}

/** From `showDirectoryPicker`. */
export function pickedFolder(handle: FileSystemDirectoryHandle): Folder {
  const read = (path: string) =>
    fileHandle(handle, path)
      .then((file) => file.getFile())
      .catch(absentAsUndefined);
  return { name: handle.name, ...listing(() => childrenOf(handle)), read, handle };
}

/** Where the secret from the address of `tdlab serve --write` is kept. */
export const FOLDER_KEY = 'folder.key';

/** The folder that `tdlab serve` offers beside the page. */
export async function servedFolder(): Promise<Folder> {
  const get = async (address: string) => {
    const response = await fetch(address);
    if (!response.ok && response.status !== 404)
      throw new Error(`the server answered ${response.status}`);
    return response.ok ? response : undefined;
  };
  const index = async () => {
    const data: unknown = await (await get('./folder.json'))?.json();
    if (!isObject(data) || !Array.isArray(data.files)) throw new Error('this server offers none');
    const paths = data.files.map((file: unknown) => (isObject(file) ? String(file.path) : ''));
    return { name: String(data.name), paths, isWritable: data.writable === true };
  };
  const read = async (path: string) => (await get(`./folder/${encodePath(path)}`))?.blob();
  const edit = async (path: string): Promise<Edit> => {
    const address = `./folder/${encodePath(path)}`;
    const present = await get(address);
    const tag = present?.headers.get('ETag');
    const write = async (body: Uint8Array<ArrayBuffer>) => {
      const headers = new Headers(tag ? { 'If-Match': tag } : { 'If-None-Match': '*' });
      headers.set('Authorization', `Bearer ${preference(FOLDER_KEY) ?? ''}`);
      const response = await fetch(address, { method: 'PUT', headers, body });
      if (!response.ok && response.status !== 412) throw new Error((await response.text()).trim());
      return response.ok;
    };
    return { present: await present?.blob(), write };
  };
  const changes = async () => (await get('./folder.changes'))?.text();
  const { name, paths, isWritable } = await index();
  const folder = fixedFolder(name, paths, read);
  const relist = async () => setPaths(folder.paths, listable((await index()).paths));
  return { ...folder, relist, served: true, changes, edit: isWritable ? edit : undefined };
}
