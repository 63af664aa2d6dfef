// Tells the results of the text as it stands from those that are only the newest to be had.
import type { Project, Results } from '../engine/project';

export function isCurrent(project: Project, results: Results): boolean {
  const { latest, activity } = project.state.peek();
  return results === latest && activity.kind === 'idle';
}
