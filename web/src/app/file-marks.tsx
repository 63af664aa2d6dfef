// The small signs beside a file's name, in its tab and in the tree.
import { useCallback } from 'preact/hooks';
import { Badge } from '../components/controls';
import { isEdited, originName } from '../workspace/workspace';
import type { Playground } from './playground';

/** Gives the signs for any path: its gravest problem, whether it is edited, and whether it is the root. */
export function useFileMarks(playground: Playground) {
  const { workspace } = playground;
  const problems = playground.project.value.state.value.latest?.summary.problems ?? [];
  const worst = new Map<string | undefined, string>();
  for (const { severity, cause } of problems) {
    if (severity !== 'note' && !worst.has(cause?.path)) worst.set(cause?.path, severity);
  }
  const changes = new Map<string, string>();
  for (const [path, file] of originName(workspace) === undefined ? [] : workspace.files) {
    if (isEdited(file)) changes.set(path, file.original === undefined ? 'new' : 'edited');
  }
  const root = workspace.files.size > 1 ? workspace.root : undefined;
  // The same function while the signs are the same, so that typing draws no tree again.
  return useCallback(
    (path: string) => {
      const [severity, change] = [worst.get(path), changes.get(path)];
      return (
        <>
          {severity && <span class={`dot tone-${severity}`} title={`Has ${severity}s`} />}
          {change && <Badge tone="accent">{change}</Badge>}
          {path === root && <Badge title="The file that is evaluated">root</Badge>}
        </>
      );
    },
    [JSON.stringify([root, ...worst, ...changes])],
  );
}
