// Takes a change back from a workspace that may have been edited since. Newer text always stays.
import { BASELINE } from '../baseline';
import { isSameValue, mergeLines, mergeLists } from '../merge';
import { variantOf } from '../paths';
import {
  isEdited,
  withFiles,
  withoutFile,
  withoutTab,
  withRenamedFile,
  withTab,
  type Workspace,
} from '../workspace';
import { changeBetween, settingsOf } from './step';
import type { Change, FileChange, Rename, Settings } from './step';

interface Outcome {
  workspace: Workspace;
  /** Says what could not be put back as it was. */
  remark?: string;
}

const freeName = ({ files }: Workspace, path: string) =>
  variantOf(path, 'restored', (it) => files.has(it));

/** `root` is the one from before the change. */
function undoFile(
  workspace: Workspace,
  { path, before, after }: FileChange,
  root?: string,
): Outcome {
  const now = workspace.files.get(path);
  // A file that was only read from the origin since holds nothing of the user's.
  const isNewer = now !== undefined && (after ? now.text !== after.text : isEdited(now));
  if (!before) {
    if (isNewer) return { workspace, remark: `${path} stays, since it has been edited.` };
    const heir =
      root !== undefined && root !== path && workspace.files.has(root) ? root : undefined;
    return { workspace: now ? withoutFile(workspace, path, heir) : workspace };
  }
  const text = isNewer ? after && mergeLines(after.text, now.text, before.text) : before.text;
  if (text !== undefined || now?.text === before.text) {
    // The origin's text may have changed meanwhile, as by saving to the folder.
    const file = { ...before, text: text ?? before.text, original: (now ?? before).original };
    return { workspace: withFiles(workspace, [[path, file]]) };
  }
  const copy = freeName(workspace, path);
  return {
    workspace: withFiles(workspace, [[copy, { text: before.text, bytes: before.bytes }]]),
    remark: `${path} keeps what you have typed since, and the text from before is in ${copy}.`,
  };
}

/** The rename that takes one back, if its file is still there. */
function reversed(workspace: Workspace, rename: Rename | undefined): Rename | undefined {
  if (!rename || !workspace.files.has(rename.to)) return undefined;
  const isTaken = workspace.files.has(rename.from);
  return { from: rename.to, to: isTaken ? freeName(workspace, rename.from) : rename.from };
}

/** The earlier value of each setting that still has the one which the change gave it. */
function restorable(now: Settings, { before, after }: Change): Partial<Settings> {
  const keys = (Object.keys(before) as (keyof Settings)[]).filter((key) =>
    isSameValue(now[key], after[key]),
  );
  return Object.fromEntries(keys.map((key) => [key, before[key]]));
}

/** `now` is the workspace before its files were put back, which moves its root and tabs. */
function undoSettings(workspace: Workspace, now: Workspace, change: Change): Workspace {
  const { before, after } = change;
  const { baseline, root, tabs, ...settings } = restorable(settingsOf(now), change);
  let undone = { ...workspace, ...settings };
  if (baseline !== undefined) undone.options = { ...undone.options, [BASELINE]: baseline };
  if (root !== undefined && undone.files.has(root)) undone.root = root;

  const removed = mergeLists(after.removed ?? [], now.removed, before.removed ?? []);
  for (const path of removed) {
    const readSince = undone.files.get(path);
    if (readSince && !isEdited(readSince)) undone = withoutFile(undone, path);
  }
  undone.removed = removed.filter((path) => !undone.files.has(path));

  const isThere = (path: string) => undone.files.has(path) || workspace.tabs.includes(path);
  const reopened = before.tabs?.filter((path) => !after.tabs?.includes(path)) ?? [];
  undone.tabs = [...new Set(tabs ?? [...undone.tabs, ...reopened])].filter(isThere);
  const shown = [before.tab, workspace.tab].find((path) => path !== undefined && isThere(path));
  return shown === undefined ? withoutTab(undone, undone.tab) : withTab(undone, shown);
}

/** Gives the workspace without the change, and the `inverse` change, whose undoing brings it back. */
export function undo(now: Workspace, change: Change) {
  const rename = reversed(now, change.rename);
  let workspace = rename ? withRenamedFile(now, rename.from, rename.to) : now;
  const remarks: string[] = [];
  // Files return before others go, since a workspace cannot be without one.
  const [returning, going] = [
    change.files.filter(({ before }) => before),
    change.files.filter(({ before }) => !before),
  ];
  for (const file of [...returning, ...going]) {
    const outcome = undoFile(workspace, file, change.before.root);
    workspace = outcome.workspace;
    if (outcome.remark) remarks.push(outcome.remark);
  }
  workspace = undoSettings(workspace, now, change);
  return { workspace, remarks, inverse: changeBetween(now, workspace, rename) };
}
