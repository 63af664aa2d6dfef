// Joins what another tab has saved of a workspace with what this one has changed.
import { BASELINE } from './baseline';
import { isSameValue, mergeLists, mergeTyping } from './merge';
import {
  isEdited,
  isViewOption,
  originName,
  type Workspace,
  type WorkspaceFile,
} from './workspace';

/** Each tab keeps its own open files, view and filters. */
const SHARED = ['title', 'includeDirs', 'macros', 'language', 'displaced', 'headers'] as const;

export const isSharedOption = (key: string) => key === BASELINE || !isViewOption(key);

/** In a folder or repository the root goes with the open file, and so is each tab's own. */
export const isRootShared = (workspace: Workspace) => originName(workspace) === undefined;

/** `mine`, with their value of each shared setting that is still as it was in `base`. */
export function withTheirSettings(base: Workspace, mine: Workspace, theirs: Workspace): Workspace {
  const keys = [...SHARED, ...(isRootShared(mine) ? (['root'] as const) : [])];
  const settings = keys
    .filter((key) => isSameValue(mine[key], base[key]) && !isSameValue(mine[key], theirs[key]))
    .map((key) => [key, theirs[key]] as const);
  const options = Object.entries(theirs.options).filter(
    ([key, value]) =>
      isSharedOption(key) && mine.options[key] === base.options[key] && mine.options[key] !== value,
  );
  const removed = mergeLists(base.removed, mine.removed, theirs.removed);
  // What stays the same keeps its identity, by which a save tells that it has nothing to write.
  return {
    ...mine,
    ...Object.fromEntries(settings),
    options:
      options.length > 0 ? { ...mine.options, ...Object.fromEntries(options) } : mine.options,
    removed: isSameValue(removed, mine.removed) ? mine.removed : removed,
  };
}

/** A file with the changes of both tabs; `clash` if one would undo an edit of the other's. */
export function joinFile(
  base: WorkspaceFile | undefined,
  mine: WorkspaceFile | undefined,
  theirs: WorkspaceFile | undefined,
): WorkspaceFile | undefined | 'clash' {
  if (!theirs) return base && mine?.text === base.text ? undefined : mine;
  if (!mine) return !base ? theirs : theirs.text === base.text ? undefined : 'clash';
  // Each may have read it from the origin by itself.
  if (!base && !isEdited(mine)) return theirs;
  if (!base && !isEdited(theirs)) return mine;
  const before = base?.text ?? mine.original ?? '';
  const text = mergeTyping(before, theirs.text, mine.text);
  if (text === undefined) return 'clash';
  const original = mine.original === base?.original ? theirs.original : mine.original;
  const bytes = mine.bytes === base?.bytes ? theirs.bytes : mine.bytes;
  return { text, original, bytes };
}

/** Keeps this tab on a file that the other has renamed. */
export function followingRename(workspace: Workspace, before: Workspace): Workspace {
  const added = [...workspace.files].filter(([path]) => !before.files.has(path));
  const renamed = (path: string) => {
    const gone = workspace.files.has(path) ? undefined : before.files.get(path);
    return added.find(([, { text }]) => text === gone?.text)?.[0] ?? path;
  };
  if (added.length === 0) return workspace;
  const { root, tabs, tab } = workspace;
  return { ...workspace, root: renamed(root), tabs: tabs.map(renamed), tab: renamed(tab) };
}
