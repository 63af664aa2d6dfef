// Says what the evaluator is doing, or what the last evaluation made and cost.
import { version } from 'virtual:headers';
import { counted } from '../components/controls';
import type { ProjectState } from '../engine/project';
import { originName } from '../workspace/workspace';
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

function HeadersInUse({ playground }: { playground: Playground }) {
  const { headers, files } = playground.workspace;
  if ([...files.keys()].some((path) => /(^|\/)include\/(llvm|mlir)\/IR\//.test(path))) return null;
  if (headers !== undefined) return <span class="aside">Headers: {headers}</span>;
  if (!version) return null;
  return (
    <a class="aside" href="./llvm-licence.txt" title="The licence of the packed headers">
      Headers: LLVM {version}
    </a>
  );
}

export function StatusLine({ playground }: { playground: Playground }) {
  const { workspace, keeper } = playground;
  const state = playground.project.value.state.value;
  const { held, trouble, progress } = playground.sources.value;
  const isStuck = held.value && trouble.value;
  const reading = progress && `Reading files: ${progress.done} of ${progress.total} so far`;
  const activity = isStuck ? 'idle' : held.value ? 'working' : state.activity.kind;
  const kept =
    keeper.atRisk.value || keeper.isDeleted.value ? 'Not saved' : 'Saved in this browser';
  const isOwn =
    workspace.example === undefined && [...workspace.files.values()].some((it) => it.text);
  return (
    <>
      <p class="status" data-activity={activity} data-statements={state.latest?.effort.statements}>
        {isStuck ? `Waiting for ${originName(workspace) ?? 'files'}` : (reading ?? describe(state))}
      </p>
      {isOwn && (
        <span class="aside" data-saving={keeper.saving.value}>
          {kept}
        </span>
      )}
      <HeadersInUse playground={playground} />
    </>
  );
}
