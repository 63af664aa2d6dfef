// One step of a workspace's history: what a command changed, apart from all that it left alone.
import { BASELINE } from '../baseline';
import { isSameBytes } from '../encoding';
import { isSameValue } from '../merge';
import type { Workspace, WorkspaceFile } from '../workspace';

/** What a step can change besides files. */
export function settingsOf(workspace: Workspace) {
  const { title, root, includeDirs, macros, language, headers, removed, tabs, tab } = workspace;
  const baseline = workspace.options[BASELINE] ?? '';
  return { title, root, includeDirs, macros, language, headers, baseline, removed, tabs, tab };
}

export type Settings = ReturnType<typeof settingsOf>;

/** The side on which the file does not exist is undefined. */
export interface FileChange {
  readonly path: string;
  readonly before?: WorkspaceFile;
  readonly after?: WorkspaceFile;
}

export interface Rename {
  readonly from: string;
  readonly to: string;
}

export interface Change {
  /** A renamed file keeps its text, and so is not among `files`. */
  readonly rename?: Rename;
  readonly files: readonly FileChange[];
  /** Only the settings that differ. */
  readonly before: Partial<Settings>;
  readonly after: Partial<Settings>;
}

export interface Step {
  /** When it was done or undone, in milliseconds since 1970. No two steps have the same. */
  readonly at: number;
  /** What the user did, such as "Removed ops.td". */
  readonly label: string;
  readonly isUndone: boolean;
  /** For a step that is undone, what undoing it changed. So redoing is the undoing of that. */
  readonly change: Change;
}

export function changeBetween(before: Workspace, after: Workspace, rename?: Rename): Change {
  const files = [...new Set([...before.files.keys(), ...after.files.keys()])]
    .filter((path) => path !== rename?.from && path !== rename?.to)
    .map((path) => ({ path, before: before.files.get(path), after: after.files.get(path) }))
    .filter(
      (file) =>
        file.before?.text !== file.after?.text ||
        !isSameBytes(file.before?.bytes, file.after?.bytes),
    );
  const [old, fresh] = [settingsOf(before), settingsOf(after)];
  const keys = (Object.keys(old) as (keyof Settings)[]).filter(
    (key) => !isSameValue(old[key], fresh[key]),
  );
  const differing = (all: Settings) => Object.fromEntries(keys.map((key) => [key, all[key]]));
  return { rename, files, before: differing(old), after: differing(fresh) };
}

/** Whether a change does more than show other files. */
export const isWork = ({ rename, files, before }: Change) =>
  rename !== undefined ||
  files.length > 0 ||
  Object.keys(before).some((key) => key !== 'tab' && key !== 'tabs');

/** How many characters a change holds. */
export function sizeOf({ files, before, after }: Change): number {
  const texts = files.flatMap((file) => [file.before?.text, file.after?.text]);
  return [...texts, before.baseline, after.baseline].reduce(
    (size, text) => size + (text?.length ?? 0),
    0,
  );
}
