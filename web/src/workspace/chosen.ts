// Reads the files that the user chose or dropped, and the .td files in dropped folders.
import type { Connection } from '../engine/connection';
import type { SourceFile } from '../engine/project';

/** Core's limit, checked here so that a stray video is not read into memory to be refused. */
const LARGEST_FILE = 64 << 20;
/** Enough for any one target, where each file gets a tab. */
const MOST_IN_FOLDERS = 300;

export type Chosen = readonly (File | FileSystemDirectoryEntry)[];

/** Must be called while the drop event lasts. */
export function dropped({ items }: DataTransfer): Chosen {
  return [...items].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    return (entry?.isDirectory ? (entry as FileSystemDirectoryEntry) : item.getAsFile()) ?? [];
  });
}

async function walk(folder: FileSystemDirectoryEntry, prefix: string, found: Map<string, File>) {
  const reader = folder.createReader();
  // Entries come in batches, and an empty one ends them.
  const next = () => new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
  for (let batch = await next(); batch.length > 0; batch = await next()) {
    for (const entry of batch.filter(({ name }) => !name.startsWith('.'))) {
      const path = prefix + entry.name;
      if (entry.isDirectory) {
        await walk(entry as FileSystemDirectoryEntry, `${path}/`, found);
      } else if (path.endsWith('.td')) {
        if (found.size === MOST_IN_FOLDERS) throw new Error(`it has over ${found.size} .td files`);
        found.set(
          path,
          await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)),
        );
      }
    }
  }
}

async function filesIn(item: Chosen[number], alone: boolean): Promise<[string, File][]> {
  if (item instanceof File) return [[item.name, item]];
  const found = new Map<string, File>();
  await walk(item, alone ? '' : `${item.name}/`, found);
  if (found.size === 0) throw new Error('it has no .td files');
  return [...found].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** A folder that comes alone gives paths within itself. Each failure is a sentence for the user. */
export async function readChosen(chosen: Chosen, connection: Connection) {
  const files = new Map<string, SourceFile>();
  const failures: string[] = [];
  const attempt = (name: string, work: () => Promise<unknown>) =>
    work().catch((error: unknown) => {
      failures.push(
        `${name} was not opened: ${error instanceof Error ? error.message : 'unreadable'}.`,
      );
    });
  const read = async (path: string, file: File) => {
    if (file.size > LARGEST_FILE) throw new Error('it is larger than 64 MiB');
    const bytes = new Uint8Array(await file.arrayBuffer());
    files.set(path, { bytes, text: await connection.call('decode', bytes) });
  };
  for (const item of chosen) {
    await attempt(item.name, async () => {
      for (const [path, file] of await filesIn(item, chosen.length === 1)) {
        await attempt(path, () => read(path, file));
      }
    });
  }
  return { files, failures };
}
