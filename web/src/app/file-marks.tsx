// The small signs beside a file's name, in its tab and in the tree.
import { Badge } from '../components/controls';
import { isEdited, originName } from '../workspace/workspace';
import type { Playground } from './playground';

/** Gives the signs for any path: its gravest problem, whether it is edited, and whether it is the root. */
export function fileMarks(playground: Playground) {
  const { workspace } = playground;
  const problems = playground.project.value.state.value.latest?.summary.problems ?? [];
  const worst = new Map<string | undefined, string>();
  for (const { severity, cause } of problems) {
    if (severity !== 'note' && !worst.has(cause?.path)) worst.set(cause?.path, severity);
  }
  const hasOrigin = originName(workspace) !== undefined;
  return (path: string) => {
    const [file, severity] = [workspace.files.get(path), worst.get(path)];
    return (
      <>
        {severity && <span class={`dot tone-${severity}`} title={`Has ${severity}s`} />}
        {hasOrigin && file && isEdited(file) && (
          <Badge tone="accent">{file.original === undefined ? 'new' : 'edited'}</Badge>
        )}
        {workspace.files.size > 1 && path === workspace.root && (
          <Badge title="The file that is evaluated">root</Badge>
        )}
      </>
    );
  };
}
