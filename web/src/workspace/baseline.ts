// Rewrites the files of the Diff view's baseline, which takes any that it lacks from the origin.
import { isObject } from './document';
import type { Workspace } from './workspace';

export const BASELINE = 'diff.baseline';

type Files = [path: string, text: unknown][];

/** A baseline that cannot be read stays as it is, for its view to say so. */
export function withBaselineFiles(
  workspace: Workspace,
  change: (files: Files) => Files,
): Workspace {
  let baseline: unknown;
  try {
    baseline = JSON.parse(workspace.options[BASELINE] ?? '');
  } catch {
    return workspace;
  }
  if (!isObject(baseline) || !isObject(baseline.files)) return workspace;
  const files = Object.fromEntries(change(Object.entries(baseline.files)));
  const options = { ...workspace.options, [BASELINE]: JSON.stringify({ ...baseline, files }) };
  return { ...workspace, options };
}
