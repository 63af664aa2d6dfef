// Brings into a workspace what has become of its folder's files. The user's edits stay.
import type { SourceFile } from '../engine/project';
import { displacedAt, isEdited, withFormOf, withoutTab, type Workspace } from './workspace';

export interface Followed {
  /** The same object if nothing is new. */
  workspace: Workspace;
  changed: string[];
  deleted: string[];
}

/** `disk` has the files that were looked at, each undefined if it is no longer there. */
export function following(
  workspace: Workspace,
  disk: ReadonlyMap<string, SourceFile | undefined>,
): Followed {
  const files = new Map(workspace.files);
  const changed: string[] = [];
  const deleted: string[] = [];
  for (const [path, there] of disk) {
    const file = files.get(path);
    if (file?.original === undefined) continue;
    if (!there) {
      // Something must be evaluated, so the root stays.
      if (isEdited(file) || path === workspace.root) continue;
      files.delete(path);
      deleted.push(path);
    } else if (there.text !== file.original) {
      if (isEdited(file) && there.text !== file.text) continue;
      files.set(path, { ...there, original: there.text });
      changed.push(path);
    } else if (withFormOf(file, there) !== file && !displacedAt(workspace, path)) {
      files.set(path, withFormOf(file, there));
      changed.push(path);
    }
  }
  const isGone = (path: string) => disk.has(path) && !disk.get(path);
  if (changed.length + deleted.length === 0 && !workspace.removed.some(isGone)) {
    return { workspace, changed, deleted };
  }
  const removed = workspace.removed.filter((path) => !isGone(path));
  const displaced = workspace.displaced?.filter(
    ({ path }) => !changed.includes(path) && (files.has(path) || !isGone(path)),
  );
  const open = deleted.filter((path) => workspace.tabs.includes(path));
  const followed = open.reduce(withoutTab, { ...workspace, files, removed, displaced });
  return { workspace: followed, changed, deleted };
}
