// Reads a zip as a folder or as an exported workspace, and writes one. See docs/reference/formats.md.
import * as zip from '@zip.js/zip.js/lib/zip-core-custom.js';
import type { SourceFile } from '../../engine/project';
import {
  damaged,
  fromDocument,
  fromEntry,
  isObject,
  toDocument,
  toEntry,
  Unreadable,
} from '../document';
import { bytesOf } from '../encoding';
import { plainPath, variantOf } from '../paths';
import { isEdited, newId, type Workspace, type WorkspaceFile } from '../workspace';
import { fixedFolder, isListed, type Folder } from './folder';
import { inParallel, LARGEST_FILE } from './reader';
import { messageOf } from './trouble';

const MANIFEST = 'tdlab.json';
const LARGEST_UNPACKED = 128 << 20;
/** The other ways to compress that archivers offer, by their numbers in the format. */
const METHODS: Record<number, string> = {
  9: 'Deflate64',
  12: 'bzip2',
  14: 'LZMA',
  93: 'Zstandard',
  95: 'XZ',
  98: 'PPMd',
};

// The browser's own streams do the compressing, and the page's policy admits no worker from a blob.
zip.configure({ useWebWorkers: false });

async function unpack(entry: zip.FileEntry): Promise<Blob> {
  const { filename, uncompressedSize } = entry;
  if (uncompressedSize > LARGEST_FILE) throw new Unreadable(`holds ${filename}, of over 64 MiB`);
  if (entry.encrypted) throw new Unreadable('is encrypted');
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  const write = (piece: Uint8Array<ArrayBuffer>) => {
    // The limits were checked against the sizes that the zip declares.
    if ((size += piece.length) > uncompressedSize) throw damaged();
    pieces.push(piece);
  };
  await entry
    .getData(new WritableStream({ write }), { checkCrc32: true })
    .catch((error: unknown) => {
      if (messageOf(error) !== zip.ERR_UNSUPPORTED_COMPRESSION) throw damaged();
      const method = METHODS[entry.compressionMethod] ?? `method ${entry.compressionMethod}`;
      throw new Unreadable(
        `is compressed with ${method}, which a browser cannot unpack. Zip it again with the usual Deflate`,
      );
    });
  return new Blob(pieces);
}

/** By path, without a folder that holds everything, as GitHub's archives have. */
async function entriesOf(file: Blob): Promise<Map<string, zip.FileEntry>> {
  const all = await new zip.ZipReader(new zip.BlobReader(file))
    .getEntries()
    .catch((error: unknown) => {
      if (messageOf(error) !== zip.ERR_UNSAFE_FILENAME || !isObject(error)) throw damaged();
      throw new Unreadable(
        `holds ${String(error.filename)}, a path that is absolute or has “..”. Zip it again from inside its folder`,
      );
    });
  const entries = all.flatMap((entry): [string, zip.FileEntry][] => {
    const path = plainPath(entry.filename.replaceAll('\\', '/'));
    return entry.directory || !path || path.startsWith('__MACOSX/') ? [] : [[path, entry]];
  });
  const top = /^[^/]+\//.exec(entries[0]?.[0] ?? '')?.[0] ?? '';
  const shared = entries.every(([path]) => path.startsWith(top)) ? top.length : 0;
  return new Map(entries.map(([path, entry]) => [path.slice(shared), entry]));
}

/** What tdlab wrote beside an export's files. A folder may have a file of the same name. */
async function manifestOf(entry: zip.FileEntry | undefined) {
  const text = entry ? await (await unpack(entry)).text() : '';
  try {
    const data: unknown = JSON.parse(text);
    return isObject(data) && typeof data.format === 'number' ? data : undefined;
  } catch {
    return undefined;
  }
}

const mapOf = (value: unknown) => new Map(isObject(value) ? Object.entries(value) : []);
const asText = (value: unknown) => (typeof value === 'string' ? value : undefined);

/** A workspace if tdlab exported the zip, else a folder. Throws `Unreadable`. */
export async function readZip(
  file: File,
  decode: (blob: Blob) => Promise<SourceFile>,
): Promise<{ workspace: Workspace } | { folder: Folder }> {
  const entries = await entriesOf(file);
  const manifest = await manifestOf(entries.get(MANIFEST));
  const wanted = [...entries].filter(([path]) => manifest ?? isListed(path));
  if (wanted.reduce((sum, [, it]) => sum + it.uncompressedSize, 0) > LARGEST_UNPACKED) {
    throw new Unreadable('unpacks to more than 128 MiB');
  }
  if (!manifest) {
    const read = async (path: string) => {
      const entry = entries.get(path);
      return entry && unpack(entry);
    };
    return { folder: fixedFolder(file.name, entries.keys(), read) };
  }

  if (entries.size > 10_000) throw new Unreadable('holds over 10,000 files');
  const settings = fromDocument(newId(), manifest);
  const originals = mapOf(manifest.originals);
  const readAs = mapOf(manifest.bytes);
  const paths = mapOf(manifest.paths);
  const files = new Map<string, WorkspaceFile>();
  entries.delete(MANIFEST);
  await inParallel(entries, async ([name, entry]) => {
    const path = asText(paths.get(name)) ?? name;
    const source = await decode(await unpack(entry));
    const original = originals.get(path) === true || asText(originals.get(path));
    const stated = fromEntry({
      path,
      text: source.text,
      original,
      bytes: asText(readAs.get(path)),
    });
    files.set(path, { ...source, ...stated });
  });
  if (!settings.repository && !files.has(settings.root)) throw damaged();
  return { workspace: { ...settings, files } };
}

/** Each file's name in the zip. That is its path, unless it would be lost or do harm there. */
function namesOf(paths: readonly string[]): Map<string, string> {
  // Some file systems ignore case, and a link can name a file anything.
  const isUsable = (path: string) =>
    plainPath(path) === path &&
    !path.startsWith('__MACOSX/') &&
    path.split('/')[0]?.toLowerCase() !== MANIFEST;
  const taken = new Set(paths);
  const nameFor = (path: string) => {
    const flat = path.replace(/[^\w.-]|^\.+/g, '_');
    const name = variantOf(flat, 'file', (it) => taken.has(it));
    taken.add(name);
    return name;
  };
  return new Map(paths.map((path) => [path, isUsable(path) ? path : nameFor(path)]));
}

/** Every file that the workspace holds, and its settings. */
export async function writeZip(workspace: Workspace): Promise<Uint8Array> {
  const writer = new zip.ZipWriter(new zip.Uint8ArrayWriter());
  const add = (name: string, file: SourceFile) =>
    writer.add(name, new zip.Uint8ArrayReader(bytesOf(file)));
  const files = [...workspace.files];
  const names = namesOf([...workspace.files.keys()]);
  const byPath = (some: typeof files, key: 'original' | 'bytes') =>
    Object.fromEntries(some.map(([path, file]) => [path, toEntry(path, file)[key]]));
  const edited = files.filter(([, file]) => file.original !== undefined && isEdited(file));
  const renamed = [...names].filter(([path, name]) => path !== name);
  const manifest = {
    ...toDocument(workspace, []),
    originals: byPath(files, 'original'),
    bytes: byPath(edited, 'bytes'),
    paths: Object.fromEntries(renamed.map(([path, name]) => [name, path])),
  };
  await add(MANIFEST, { text: `${JSON.stringify(manifest, undefined, 2)}\n` });
  for (const [path, file] of files) await add(names.get(path) ?? path, file);
  return writer.close();
}
