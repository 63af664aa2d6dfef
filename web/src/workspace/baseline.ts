// Rewrites the files of the Diff view's baseline, which takes any that it lacks from the origin.
import { isObject } from './document';
import { searchPath, type Workspace } from './workspace';

export const BASELINE = 'diff.baseline';

type Files = [path: string, text: unknown][];

type Baseline = Record<string, unknown>;

/** A baseline that cannot be read stays as it is, for its view to say so. */
export function withBaseline(
  workspace: Workspace,
  change: (baseline: Baseline, files: Files) => Baseline,
): Workspace {
  let baseline: unknown;
  try {
    baseline = JSON.parse(workspace.options[BASELINE] ?? '');
  } catch {
    return workspace;
  }
  if (!isObject(baseline) || !isObject(baseline.files)) return workspace;
  const changed = JSON.stringify(change(baseline, Object.entries(baseline.files)));
  return { ...workspace, options: { ...workspace.options, [BASELINE]: changed } };
}

export const withBaselineFiles = (workspace: Workspace, change: (files: Files) => Files) =>
  withBaseline(workspace, (baseline, files) => ({
    ...baseline,
    files: Object.fromEntries(change(files)),
  }));

/** Writes into the baseline all that it would take from the origin, or from the present settings. */
export function withWholeBaseline(workspace: Workspace): Workspace {
  const { root, macros, files } = workspace;
  const originals = [...files].map(([path, { original }]): Files[number] => [path, original]);
  return withBaseline(workspace, (baseline, pinned) => ({
    root,
    includeDirs: searchPath(workspace),
    macros,
    ...baseline,
    files: Object.fromEntries([...originals, ...pinned]),
  }));
}
