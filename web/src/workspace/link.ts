// Packs a workspace into the fragment of an address, and unpacks it. See docs/reference/formats.md.
import { withBaselineFiles } from './baseline';
import { damaged, fromDocument, parseJson, toDocument, toEntry, Unreadable } from './document';
import { fromBinary, toBinary } from './encoding';
import { isEdited, newId, optionsToShare, type Workspace } from './workspace';

const LARGEST_UNPACKED = 32 << 20;
/** Small enough that one piece cannot unpack to much more than the limit. */
const PIECE = 4096;

function toBase64Url(bytes: Uint8Array): string {
  return btoa(toBinary(bytes)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

async function unpack(code: string): Promise<string> {
  const binary = atob(code.replaceAll('-', '+').replaceAll('_', '/'));
  let at = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(stream) {
      if (at >= binary.length) stream.close();
      else stream.enqueue(fromBinary(binary.slice(at, (at += PIECE))));
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream('deflate')).getReader();
  const decoder = new TextDecoder();
  let [text, size] = ['', 0];
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    size += piece.value.length;
    if (size > LARGEST_UNPACKED) {
      await reader.cancel();
      throw new Unreadable('unpacks to more than 32 MiB');
    }
    text += decoder.decode(piece.value, { stream: true });
  }
  return text;
}

/**
 * `#code=...`, to put after the playground's address. With a repository it holds only the files
 * that were edited; without one, all. Throws `Unreadable` if no playground would open it.
 */
export async function linkFragment(workspace: Workspace): Promise<string> {
  const { folder, repository } = workspace;
  const files = [...workspace.files].flatMap(([path, file]) => {
    // The recipient has no folder to compare with, but can fetch what a repository has.
    if (folder !== undefined) return toEntry(path, file);
    if (!isEdited(file)) return repository ? [] : toEntry(path, file);
    const isFetched = repository && file.original !== undefined;
    return toEntry(path, { text: file.text, bytes: isFetched ? undefined : file.bytes });
  });
  const displaced = folder === undefined ? undefined : workspace.displaced;
  const isAtHand = (path: string, text: unknown) => {
    const file = workspace.files.get(path);
    // The page supplies a baseline with text alone, which would lose a file's odd bytes.
    if (file?.bytes) return false;
    return file?.original === text && (repository ?? file?.text === text);
  };
  const lean = withBaselineFiles(workspace, (all) => all.filter((each) => !isAtHand(...each)));
  const shared = { ...lean, displaced, options: optionsToShare(lean) };
  const json = new Blob([JSON.stringify(toDocument(shared, files))]);
  if (json.size > LARGEST_UNPACKED) throw new Unreadable('would unpack to more than 32 MiB');
  const packed = new Response(json.stream().pipeThrough(new CompressionStream('deflate')));
  return `#code=${toBase64Url(new Uint8Array(await packed.arrayBuffer()))}`;
}

/** The workspace in a fragment, with or without its `#`, if it has one. Throws `Unreadable`. */
export async function readLink(fragment: string): Promise<Workspace | undefined> {
  const code = new URLSearchParams(fragment.replace(/^#/, '')).get('code');
  if (code === null) return undefined;
  const text = await unpack(code).catch((error: unknown) => {
    throw error instanceof Unreadable ? error : damaged();
  });
  const workspace = fromDocument(newId(), parseJson(text));
  if (!workspace.repository && !workspace.files.has(workspace.root)) throw damaged();
  return workspace;
}
