// Writes the user's edits to a folder or repository as a patch, for `git apply` or `patch -p1`.
import { FILE_HEADERS_ONLY, formatPatch, structuredPatch, type StructuredPatch } from 'diff';
import type { SourceFile } from '../engine/project';
import { bytesOf, fromBinary, toBinary } from './encoding';
import { isPath } from './paths';
import { displacedAt, isEdited, originAt, withFormOf, type Workspace } from './workspace';

const PATIENCE_MS = 5000;

/** Gives a file as the folder or repository has it now, or undefined if it has none. */
type Read = (path: string) => Promise<SourceFile | undefined>;

/** A file is undefined where it does not exist. */
interface FileEdit {
  path: string;
  before: SourceFile | undefined;
  after: SourceFile | undefined;
}

async function editAt(workspace: Workspace, path: string, read: Read): Promise<FileEdit> {
  const [file, known] = [workspace.files.get(path), originAt(workspace, path)];
  if (!file) return { path, before: known ?? (await read(path)), after: undefined };
  if (displacedAt(workspace, path)) return { path, before: known, after: file };
  // A link to a repository says neither which of its files are new, nor how the others are saved.
  const there = await read(path).catch(() => undefined);
  if (!there || (known && known.text !== there.text)) return { path, before: known, after: file };
  return { path, before: there, after: withFormOf(file, there) };
}

/** Git compares bytes, so each character here is one. Undefined if nothing differs. */
function sectionOf({ path, before, after }: FileEdit): StructuredPatch | undefined {
  const [old, now] = [before, after].map((file) => file && toBinary(bytesOf(file)));
  if (old === now) return undefined;
  const from = before ? `a/${path}` : '/dev/null';
  const to = after ? `b/${path}` : '/dev/null';
  const options = { context: 3, timeout: PATIENCE_MS };
  const section = structuredPatch(from, to, old ?? '', now ?? '', undefined, undefined, options);
  if (!section) throw new Error(`${path} has changed too much. Export a zip instead.`);
  // Only git's own header can make or remove an empty file. The others go without, because with it
  // git takes a path from the top of the checkout, which the folder need not be.
  if (section.hunks.length > 0) return section;
  return { ...section, isGit: true, isCreate: !before, isDelete: !after };
}

/** What turns the origin's files into the workspace's. */
export async function writePatch(workspace: Workspace, read: Read): Promise<Uint8Array> {
  const edited = [...workspace.files].flatMap(([path, file]) =>
    isEdited(file) || displacedAt(workspace, path) ? path : [],
  );
  const paths = [...new Set([...edited, ...workspace.removed])].filter(isPath);
  const edits = await Promise.all(paths.map((path) => editAt(workspace, path, read)));
  const sections = edits.flatMap((edit) => sectionOf(edit) ?? []);
  // Git would take a plain section for part of the header before it.
  const ordered = [...sections.filter((it) => !it.isGit), ...sections.filter((it) => it.isGit)];
  return fromBinary(ordered.map((it) => formatPatch(it, FILE_HEADERS_ONLY)).join(''));
}
