// Writes a `.td` file or a template of the served folder, unless it has changed since the page read it.
import { createHash } from 'node:crypto';
import { mkdir, open, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { folderWithin, isPlainName, isSource, sourceWithin } from './folder';

export type Outcome = 'saved' | 'changed' | 'forbidden';

/** An entity tag, by content: a time can stay the same across two quick saves. */
export const tagOf = (bytes: Uint8Array) => `"${createHash('sha256').update(bytes).digest('hex')}"`;

const exists = (error: unknown) => (error as NodeJS.ErrnoException).code === 'EEXIST';

/** In place, so that the file keeps its links, its owner and its mode. */
async function replace(path: string, tag: string, bytes: Uint8Array): Promise<Outcome> {
  const file = await open(path, 'r+');
  const write = async (from: number, to: number) => {
    for (let at = from; at < to;) at += (await file.write(bytes, at, to - at, at)).bytesWritten;
  };
  try {
    const old = await file.readFile();
    if (tagOf(old) !== tag) return 'changed';
    const overlap = Math.min(old.length, bytes.length);
    // What needs more room goes first, so that a full disk is met while the old text is whole.
    await write(overlap, bytes.length).catch(async (error: unknown) => {
      await file.truncate(old.length);
      throw error;
    });
    await write(0, overlap);
    await file.truncate(bytes.length);
    return 'saved';
  } finally {
    await file.close();
  }
}

async function create(root: string, parts: string[], bytes: Uint8Array): Promise<Outcome> {
  let folder: string | undefined = root;
  for (const [at, name] of parts.slice(0, -1).entries()) {
    await mkdir(join(folder, name)).catch((error: unknown) => {
      if (!exists(error)) throw error;
    });
    folder = await folderWithin(root, parts.slice(0, at + 1));
    if (folder === undefined) return 'forbidden';
  }
  try {
    // This follows no link, even one that leads nowhere.
    await writeFile(join(folder, parts.at(-1) ?? ''), bytes, { flag: 'wx' });
    return 'saved';
  } catch (error) {
    if (exists(error)) return 'changed';
    throw error;
  }
}

let lastSave: Promise<unknown> = Promise.resolve();

/** `tag` is that of the file as it was read; with none, the file must not exist. Saves take turns. */
export function save(root: string, parts: string[], tag: string | undefined, bytes: Uint8Array) {
  const run = async (): Promise<Outcome> => {
    if (!parts.every(isPlainName) || !isSource(parts.at(-1))) return 'forbidden';
    if (tag === undefined) return create(root, parts, bytes);
    const found = await sourceWithin(root, parts);
    return found ? replace(found.path, tag, bytes) : 'changed';
  };
  const outcome = lastSave.then(run);
  lastSave = outcome.catch(() => undefined);
  return outcome;
}
