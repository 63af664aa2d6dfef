// A workspace: the user's files and settings. Every change makes a new one.
import type { Language } from '#wasm';
import type { Program, SourceFile } from '../engine/project';
import { bytesOf, isSameBytes } from './encoding';
import { canBeRoot, folderOf, includedNames, isPath, isTemplate, nameOf } from './paths';

export interface WorkspaceFile {
  readonly text: string;
  /** The file as it was read, unless that was plain UTF-8. Edits keep it, for `bytesOf`. */
  readonly bytes?: Uint8Array;
  /** Its text in the folder or repository that it was read from. */
  readonly original?: string;
}

/** A file as its folder or repository has it. */
export interface OriginFile extends SourceFile {
  readonly path: string;
}

export interface Repository {
  /** `owner/repo`. */
  readonly name: string;
  /** A branch, a tag or a commit. */
  readonly ref: string;
}

export interface Workspace {
  readonly id: string;
  readonly title: string;
  /** The user's own files, and those that have been read so far from a folder or repository. */
  readonly files: ReadonlyMap<string, WorkspaceFile>;
  /** The file that is evaluated. */
  readonly root: string;
  /** The file whose root has yet to be found. Until it is, `root` is only a stand-in. */
  readonly rootFor?: string;
  /** Searched after the root's own folder. */
  readonly includeDirs: readonly string[];
  readonly macros: readonly string[];
  readonly language: Language;
  /** The views' options. */
  readonly options: Readonly<Record<string, string>>;
  /** The id of the open view. */
  readonly view: string;
  /** The paths of the open files, and of the one in the editor. */
  readonly tabs: readonly string[];
  readonly tab: string;
  /** The name of the folder or zip that further files come from. */
  readonly folder?: string;
  /** The repository that further files come from. */
  readonly repository?: Repository;
  /** The files of that folder or repository which the user has removed. */
  readonly removed: readonly string[];
  /** What the origin has at each path from which a file was ever removed or renamed. */
  readonly displaced?: readonly OriginFile[];
  /** The ref of llvm-project that supplies `llvm/...` and `mlir/...`, in place of the packed headers. */
  readonly headers?: string;
  /** The example's id or the address that this came from, until the first change makes it the user's own. */
  readonly example?: string;
}

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join('-');

export function createWorkspace(
  title: string,
  files: ReadonlyMap<string, WorkspaceFile>,
  root: string,
  view: string,
): Workspace {
  const settings = { includeDirs: [], macros: [], language: '22', options: {} } as const;
  return {
    id: newId(),
    title,
    files,
    root,
    view,
    ...settings,
    tabs: [root],
    tab: root,
    removed: [],
  };
}

export function emptyWorkspace(): Workspace {
  return createWorkspace('Untitled', new Map([['main.td', { text: '' }]]), 'main.td', 'records');
}

/** Whether the user made or changed a file. */
export const isEdited = (file: WorkspaceFile) => file.text !== file.original;

/** The folders in which an include is sought, in order. */
export function searchPath({ root, includeDirs }: Workspace): string[] {
  return [...new Set([folderOf(root), ...includeDirs])].filter((folder) => folder !== '');
}

/** Whether an option only steers a view, so that changing it evaluates nothing. No flag has a dot. */
export const isViewOption = (key: string) => key.includes('.');

/** The options for others to see: without the way by which a page was reached, or a patch that is out of sight. */
export function optionsToShare({ options }: Workspace): Workspace['options'] {
  const left = ['records.trail', 'records.from'];
  if (options['diff.panel'] !== 'patch') left.push('diff.patch');
  return Object.fromEntries(Object.entries(options).filter(([key]) => !left.includes(key)));
}

/** The text of the pasted dump, if `path` is the name by which findings refer to that. */
export const pastedText = ({ options }: Workspace, path: string) =>
  path === 'DAG dump' ? (options['dag'] ?? '') : undefined;

/**
 * Whether a `.td` file of a folder or repository lies outside the root's folder. Until it is edited, the
 * views do not list it as the user's, and the evaluator is given it only when it asks.
 */
export function isHeader(path: string, root: string): boolean {
  if (isTemplate(path)) return false;
  const folder = folderOf(root);
  return folder ? !path.startsWith(`${folder}/`) : /(^|\/)include\/(llvm|mlir)\//.test(path);
}

/** Where the page differs from the backends' own defaults. */
export const DEFAULT_OPTIONS: Readonly<Record<string, string>> = { hints: 'true' };

export function programOf(workspace: Workspace): Program {
  const { files, root, macros, language } = workspace;
  const options = Object.entries(workspace.options).filter(([key]) => !isViewOption(key));
  const own = [...files].filter(([path, file]) => isEdited(file) || !isHeader(path, root));
  const asSaved = (file: WorkspaceFile) =>
    file.bytes ? { text: file.text, bytes: bytesOf(file) } : file;
  return {
    files: new Map(own.map(([path, file]) => [path, asSaved(file)])),
    settings: {
      root,
      includeDirs: searchPath(workspace),
      macros: [...macros],
      language,
      options: { ...DEFAULT_OPTIONS, ...Object.fromEntries(options) },
    },
  };
}

/** Has each file also under the other paths by which it is included. */
export function withAliases(program: Program, aliases: ReadonlyMap<string, string>): Program {
  const files = new Map(program.files);
  for (const [alias, path] of aliases) {
    const file = files.get(path);
    if (file) files.set(alias, file);
  }
  return { ...program, files };
}

export const displacedAt = ({ displaced }: Workspace, path: string) =>
  displaced?.find((file) => file.path === path);

/** Adds or replaces files. One that replaces a file of the origin remembers the text there. */
export function withFiles(
  workspace: Workspace,
  added: Iterable<[string, WorkspaceFile]>,
): Workspace {
  const files = new Map(workspace.files);
  for (const [path, file] of added) {
    const original =
      file.original ?? files.get(path)?.original ?? displacedAt(workspace, path)?.text;
    files.set(path, original === file.original ? file : { ...file, original });
  }
  const revived = workspace.removed.some((path) => files.has(path));
  const removed = revived ? workspace.removed.filter((it) => !files.has(it)) : workspace.removed;
  return { ...workspace, files, removed };
}

/** Edits a file, or makes it. It will be saved in the form in which it was read. */
export function withText(workspace: Workspace, path: string, text: string): Workspace {
  return withFiles(workspace, [[path, { ...workspace.files.get(path), text }]]);
}

/** The file with the mark, encoding and odd bytes of `other`; the same object if it has them. */
export function withFormOf(file: WorkspaceFile, other: SourceFile): WorkspaceFile {
  const { text, bytes } = other;
  const isSame =
    file.bytes === bytes || isSameBytes(bytesOf({ text, bytes: file.bytes }), bytesOf(other));
  return isSame ? file : { ...file, bytes };
}

/** Shows a file in the editor, in a new tab if it has none. */
export function withTab(workspace: Workspace, tab: string): Workspace {
  const tabs = workspace.tabs.includes(tab) ? workspace.tabs : [...workspace.tabs, tab];
  return { ...workspace, tabs, tab };
}

/** Closing the last tab opens the root's. */
export function withoutTab(workspace: Workspace, path: string): Workspace {
  const tabs = workspace.tabs.filter((tab) => tab !== path);
  const next = tabs[Math.min(workspace.tabs.indexOf(path), tabs.length - 1)] ?? workspace.root;
  return withTab({ ...workspace, tabs }, workspace.tab === path ? next : workspace.tab);
}

function removing({ folder, repository, removed }: Workspace, path: string): readonly string[] {
  return (folder ?? repository) === undefined ? removed : [...removed, path];
}

/** What the origin has at `path`, if that has been read. */
export function originAt(workspace: Workspace, path: string): OriginFile | undefined {
  const { original, bytes } = workspace.files.get(path) ?? {};
  const displaced = displacedAt(workspace, path);
  if (original === undefined || original === displaced?.text) return displaced;
  return { path, text: original, bytes };
}

function displacing(workspace: Workspace, path: string): Workspace['displaced'] {
  const { displaced } = workspace;
  const file = originAt(workspace, path);
  if (!file || originName(workspace) === undefined) return displaced;
  return [...(displaced ?? []).filter((it) => it.path !== path), file];
}

/** The file that is evaluated once the root is gone: one that includes it, one that it includes, or the only other. */
function heirOf({ root, files, tabs }: Workspace): string | undefined {
  const paths = new Set([...tabs.filter((tab) => files.has(tab)), ...files.keys()]);
  const others = [...paths].filter((path) => path !== root && canBeRoot(path));
  const includes = (outer: string, inner: string) =>
    includedNames(files.get(outer)?.text ?? '').some((name) => nameOf(name) === nameOf(inner));
  const own = others.filter((path) => path.endsWith('.td'));
  return (
    others.find((path) => includes(path, root)) ??
    others.find((path) => includes(root, path)) ??
    (own.length === 1 ? own[0] : undefined)
  );
}

/** Removing a root that has no heir leaves an empty one of its name. `heir` names one. */
export function withoutFile(workspace: Workspace, path: string, heir?: string): Workspace {
  const root = workspace.root === path ? (heir ?? heirOf(workspace)) : workspace.root;
  if (root === undefined) return withText(workspace, path, '');
  const files = new Map(workspace.files);
  files.delete(path);
  const [removed, displaced] = [removing(workspace, path), displacing(workspace, path)];
  return withoutTab({ ...workspace, files, root, removed, displaced }, path);
}

/** Brings back the files that were removed. One that was never read here is read when it is needed. */
export function withRemovedFiles(workspace: Workspace): Workspace {
  const known = workspace.removed.flatMap((path) => displacedAt(workspace, path) ?? []);
  const files = known.map(({ path, ...file }): [string, WorkspaceFile] => [path, file]);
  return { ...withFiles(workspace, files), removed: [] };
}

export function withRenamedFile(workspace: Workspace, from: string, to: string): Workspace {
  const rename = (path: string) => (path === from ? to : path);
  const original = displacedAt(workspace, to)?.text;
  const files = new Map(
    [...workspace.files].map(([path, file]): [string, WorkspaceFile] =>
      path === from ? [to, { text: file.text, bytes: file.bytes, original }] : [path, file],
    ),
  );
  const { root, tabs, tab } = workspace;
  const removed = removing(workspace, from).filter((path) => path !== to);
  return {
    ...workspace,
    files,
    removed,
    displaced: displacing(workspace, from),
    root: rename(root),
    rootFor: workspace.rootFor && rename(workspace.rootFor),
    tabs: tabs.map(rename),
    tab: rename(tab),
  };
}

/** Why a file cannot be given this name, if it cannot. `taken` are the paths in use. */
export function nameFault(taken: readonly string[], path: string): string | undefined {
  if (!isPath(path)) return 'Give a name such as ops.td or lib/ops.td.';
  if (taken.includes(path)) return 'There is already a file of that name.';
  if (taken.some((it) => it.startsWith(`${path}/`) || path.startsWith(`${it}/`))) {
    return 'A file and a folder cannot have the same name.';
  }
  return undefined;
}

/** Where further files come from, as the user would say it. */
export function originName({ repository, folder }: Workspace): string | undefined {
  return repository ? `${repository.name}@${repository.ref}` : folder;
}
