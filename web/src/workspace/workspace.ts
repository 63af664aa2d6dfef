// A workspace: the user's files and settings. Every change makes a new one.
import type { Language } from '#wasm';
import type { Program, SourceFile } from '../engine/project';

export interface Workspace {
  readonly id: string;
  readonly title: string;
  readonly files: ReadonlyMap<string, SourceFile>;
  /** The file that is evaluated; always one of `files`. */
  readonly root: string;
  readonly language: Language;
  /** The views' options. */
  readonly options: Readonly<Record<string, string>>;
  /** The id of the open view. */
  readonly view: string;
  /** The example that this is, until the first change makes it the user's own. */
  readonly example?: string;
}

export function createWorkspace(
  title: string,
  files: ReadonlyMap<string, SourceFile>,
  root: string,
  view: string,
): Workspace {
  const id = crypto.getRandomValues(new Uint32Array(2)).join('-');
  return { id, title, files, root, language: '22', options: {}, view };
}

export function programOf({ files, root, language, options }: Workspace): Program {
  const folder = root.slice(0, Math.max(0, root.lastIndexOf('/')));
  return {
    files,
    settings: { root, includeDirs: folder ? [folder] : [], macros: [], language, options },
  };
}

export function withFiles(workspace: Workspace, files: Iterable<[string, SourceFile]>): Workspace {
  return { ...workspace, files: new Map([...workspace.files, ...files]) };
}

/** Removing the last file leaves an empty one of its name. */
export function withoutFile(workspace: Workspace, path: string): Workspace {
  const files = new Map(workspace.files);
  files.delete(path);
  const [first = path] = files.keys();
  if (files.size === 0) files.set(path, { text: '' });
  return { ...workspace, files, root: workspace.root === path ? first : workspace.root };
}

export function withRenamedFile(workspace: Workspace, from: string, to: string): Workspace {
  const rename = (path: string) => (path === from ? to : path);
  const files = new Map([...workspace.files].map(([path, file]) => [rename(path), file]));
  return { ...workspace, files, root: rename(workspace.root) };
}

/** Why a file cannot be given this name, if it cannot. */
export function nameFault(workspace: Workspace, path: string): string | undefined {
  if (workspace.files.has(path)) return 'There is already a file of that name.';
  if (path.split('/').some((part) => ['', '.', '..'].includes(part))) {
    return 'Give a name such as ops.td or lib/ops.td.';
  }
  return undefined;
}

export function emptyWorkspace(): Workspace {
  return createWorkspace('Untitled', new Map([['main.td', { text: '' }]]), 'main.td', 'records');
}
