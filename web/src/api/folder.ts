// A folder as the server may see it: its `.td` files and templates, and nothing that is hidden or lies outside it.
import { readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';

export interface Found {
  /** With every link followed. */
  path: string;
  size: number;
}

/** `..` is one of these. */
const isHidden = (name: string) => name.startsWith('.');

export const isPlainName = (name: string) =>
  name !== '' && !isHidden(name) && !/[/\\\0]/.test(name);

export const isSource = (path = '') => /\.(td|jinja)$/.test(path);

/**
 * What `parts` name under `root`, which must be a real path. There is nothing if the name, or the
 * place to which its links lead, is hidden or outside.
 */
async function entryWithin(root: string, parts: string[]) {
  if (!parts.every(isPlainName)) return undefined;
  try {
    const path = await realpath(join(root, ...parts));
    const way = relative(root, path);
    if (way.split(sep).some(isHidden) || isAbsolute(way)) return undefined;
    return { path, status: await stat(path) };
  } catch {
    return undefined;
  }
}

export async function fileWithin(root: string, parts: string[]): Promise<Found | undefined> {
  const entry = await entryWithin(root, parts);
  return entry?.status.isFile() ? { path: entry.path, size: entry.status.size } : undefined;
}

export async function folderWithin(root: string, parts: string[]): Promise<string | undefined> {
  const entry = await entryWithin(root, parts);
  return entry?.status.isDirectory() ? entry.path : undefined;
}

/** Like `fileWithin`, for TableGen and templates alone: a link by such a name to any other file is refused. */
export async function sourceWithin(root: string, parts: string[]): Promise<Found | undefined> {
  const found = isSource(parts.at(-1)) ? await fileWithin(root, parts) : undefined;
  return isSource(found?.path) ? found : undefined;
}

const VERSION_FILE =
  /[/\\](cmake[/\\]Modules[/\\]LLVMVersion\.cmake|llvm[/\\]Config[/\\]llvm-config\.h)$/;

/** A source, or a file that states LLVM's version, from which the page takes the language. */
export async function servedWithin(root: string, parts: string[]): Promise<Found | undefined> {
  if (!VERSION_FILE.test(`/${parts.join('/')}`)) return sourceWithin(root, parts);
  const found = await fileWithin(root, parts);
  return found && VERSION_FILE.test(found.path) ? found : undefined;
}

/** Every `.td` file and template. Hidden folders, `node_modules` and links to folders are not entered. */
export async function listSources(root: string): Promise<{ path: string; size: number }[]> {
  const files = [];
  const folders: string[][] = [[]];
  for (const folder of folders) {
    const entries = await readdir(join(root, ...folder), { withFileTypes: true }).catch(() => []);
    for (const entry of entries) {
      const parts = [...folder, entry.name];
      if (!entry.isDirectory()) {
        const found = await sourceWithin(root, parts);
        if (found) files.push({ path: parts.join('/'), size: found.size });
      } else if (!isHidden(entry.name) && entry.name !== 'node_modules') {
        folders.push(parts);
      }
    }
  }
  return files.sort((a, b) => (a.path < b.path ? -1 : 1));
}
