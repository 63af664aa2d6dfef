// Says what the evaluator is doing, or what the last evaluation made and cost.
import { version } from 'virtual:headers';
import { counted } from '../components/controls';
import type { ProjectState } from '../engine/project';
import type { Playground } from './playground';

function describe({ activity, latest }: ProjectState): string {
  if (activity.kind === 'crashed') return 'The evaluator stopped';
  if (activity.kind === 'working' && activity.progress) {
    const { path, statements } = activity.progress;
    return `Evaluating ${path} · ${counted(statements, 'statement')} so far`;
  }
  if (!latest) return 'Starting…';
  const { summary, effort } = latest;
  const time = effort.milliseconds.toLocaleString('en', {
    maximumFractionDigits: effort.milliseconds < 10 ? 1 : 0,
  });
  const made = `${counted(summary.defs, 'def')}, ${counted(summary.classes, 'class', 'classes')}`;
  return `${made} · ${counted(effort.statements, 'statement')} evaluated in ${time} ms`;
}

export function StatusLine({ playground }: { playground: Playground }) {
  const state = playground.project.value.state.value;
  const { activity, latest } = state;
  return (
    <>
      <p class="status" data-activity={activity.kind} data-statements={latest?.effort.statements}>
        {describe(state)}
      </p>
      {version && (
        <a class="headers" href="./llvm-licence.txt" title="The licence of the packed headers">
          Headers: LLVM {version}
        </a>
      )}
    </>
  );
}
