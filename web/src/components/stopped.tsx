// Says why there are no results, when the evaluator has stopped or could not be loaded, and offers another try.
import type { Project } from '../engine/project';
import { Callout, Empty } from './controls';

function TryAgain({ project, look }: { project: Project; look: 'link' | 'button' }) {
  return (
    <button type="button" class={look} onClick={() => project.retry()}>
      Try again
    </button>
  );
}

/** For below the editor. It draws nothing while the evaluator runs. */
export function Stopped({ project }: { project: Project }) {
  const { activity } = project.state.value;
  if (activity.kind !== 'crashed') return null;
  return (
    <Callout tone="error">
      The evaluator stopped: {activity.message}. Your text is safe.{' '}
      <TryAgain project={project} look="link" />
    </Callout>
  );
}

/** For in the place of a view that has no results yet. `waiting` is what it says until then. */
export function NoResults({ project, waiting }: { project: Project; waiting: string }) {
  const { activity } = project.state.value;
  if (activity.kind !== 'crashed') return <Empty title={waiting} />;
  return (
    <Empty title="No results">
      <p>The evaluator stopped: {activity.message}.</p>
      <TryAgain project={project} look="button" />
    </Empty>
  );
}
