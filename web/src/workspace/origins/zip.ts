// Reads a zip as a folder or as an exported workspace, and writes one. See docs/formats.md.
import * as zip from '@zip.js/zip.js/lib/zip-core-custom.js';
import type { SourceFile } from '../../engine/project';
import {
  damaged,
  fromDocument,
  isObject,
  parseJson,
  toDocument,
  toEntry,
  Unreadable,
} from '../document';
import { bytesOf } from '../encoding';
import { plainPath } from '../paths';
import { newId, type Workspace, type WorkspaceFile } from '../workspace';
import { fixedFolder, isListed, type Folder } from './folder';
import { inParallel, LARGEST_FILE } from './reader';

const MANIFEST = 'tdlab.json';
const LARGEST_UNPACKED = 128 << 20;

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
  await entry.getData(new WritableStream({ write }), { checkCrc32: true }).catch(() => {
    throw damaged();
  });
  return new Blob(pieces);
}

/** By path, without a folder that holds everything, as GitHub's archives have. */
async function entriesOf(file: Blob): Promise<Map<string, zip.FileEntry>> {
  const all = await new zip.ZipReader(new zip.BlobReader(file)).getEntries().catch(() => {
    throw damaged();
  });
  const entries = all.flatMap((entry): [string, zip.FileEntry][] => {
    const path = plainPath(entry.filename.replaceAll('\\', '/'));
    return entry.directory || !path || path.startsWith('__MACOSX/') ? [] : [[path, entry]];
  });
  const top = /^[^/]+\//.exec(entries[0]?.[0] ?? '')?.[0] ?? '';
  const shared = entries.every(([path]) => path.startsWith(top)) ? top.length : 0;
  return new Map(entries.map(([path, entry]) => [path.slice(shared), entry]));
}

/** A workspace if tdlab exported the zip, else a folder. Throws `Unreadable`. */
export async function readZip(
  file: File,
  decode: (blob: Blob) => Promise<SourceFile>,
): Promise<{ workspace: Workspace } | { folder: Folder }> {
  const entries = await entriesOf(file);
  const manifest = entries.get(MANIFEST);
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
  const data = parseJson(await (await unpack(manifest)).text());
  const settings = fromDocument(newId(), data);
  const originals = new Map(
    isObject(data) && isObject(data.originals) ? Object.entries(data.originals) : [],
  );
  const files = new Map<string, WorkspaceFile>();
  entries.delete(MANIFEST);
  await inParallel(entries, async ([path, entry]) => {
    const source = await decode(await unpack(entry));
    const stated = originals.get(path);
    const original = stated === true ? source.text : stated;
    files.set(path, typeof original === 'string' ? { ...source, original } : source);
  });
  if (!settings.repository && !files.has(settings.root)) throw damaged();
  return { workspace: { ...settings, files, folder: undefined } };
}

/** Every file that the workspace holds, and its settings. */
export async function writeZip(workspace: Workspace): Promise<Uint8Array> {
  const writer = new zip.ZipWriter(new zip.Uint8ArrayWriter());
  const add = (path: string, content: string | Uint8Array) => {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    return writer.add(path, new zip.Uint8ArrayReader(bytes));
  };
  const originals = Object.fromEntries(
    [...workspace.files].map(([path, file]) => [path, toEntry(path, file).original]),
  );
  const manifest = { ...toDocument({ ...workspace, folder: undefined }, []), originals };
  await add(MANIFEST, `${JSON.stringify(manifest, undefined, 2)}\n`);
  for (const [path, file] of workspace.files) {
    // A link can name a file anything, and no name may lead out of where the zip is unpacked.
    await add(plainPath(path) ?? path.replace(/[^\w-]/g, '_'), bytesOf(file));
  }
  return writer.close();
}
