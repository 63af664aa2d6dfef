// Draws a live block: its bar, its editor, its problems and its results.
import type { ReadonlySignal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import { Badge, Callout } from '../components/controls';
import { Tabs } from '../components/tabs';
import { Stopped } from '../components/stopped';
import { Editor } from '../editor/editor';
import { isPlain } from './example';
import { OpenLink } from './open-link';
import { Problems, ResultsView } from './outcome';
import type { Session } from './session';
import { Switched } from './switched';

interface Props {
  session: Session;
  theme: ReadonlySignal<string>;
  playground: string | undefined;
}

function Files({ session }: { session: Session }) {
  const { open, example } = session;
  const paths = [...new Set([...example.editable.keys(), open.value.path])];
  if (paths.length === 1) {
    const isNumbered = /^example-\d+\.td$/.test(session.home);
    return (
      <span class={isNumbered ? 'title plain-title' : 'title'}>
        {isNumbered ? 'TableGen' : session.home}
      </span>
    );
  }
  return (
    <Tabs
      label="Files"
      tabs={paths.map((id) => ({ id, title: id, label: id.slice(id.lastIndexOf('/') + 1) }))}
      selected={open.value.path}
      onSelect={(path) => path !== open.value.path && (open.value = { path })}
    />
  );
}

function Bar({ session, playground }: Omit<Props, 'theme'>) {
  const { example, isEdited, showsTools } = session;
  const { activity, latest, good } = session.project.value.state.value;
  const problems = latest?.summary.problems ?? [];
  const isAsExpected = example.errors?.length
    ? example.errors.every((expected) => problems.some(({ code }) => code === expected))
    : (latest?.summary.errors ?? 0) > 0;
  return (
    <div class="bar">
      <Files session={session} />
      {example.readOnly && <Badge>Read-only</Badge>}
      {example.errors && isAsExpected && <Badge tone="warning">Meant to fail</Badge>}
      {example.errors && isEdited.value && latest && !isAsExpected && !latest.summary.errors && (
        <Badge tone="good">Mended</Badge>
      )}
      <span class="grow" />
      <Switched session={session} />
      {activity.kind === 'working' && activity.progress && (
        <button type="button" class="action" onClick={() => session.stop()}>
          Evaluating… Stop
        </button>
      )}
      {example.view === 'records' && good && (
        <button
          type="button"
          class="action"
          aria-pressed={showsTools.value}
          onClick={() => (showsTools.value = !showsTools.value)}
        >
          Filter
        </button>
      )}
      {!example.readOnly && (
        <button
          type="button"
          class="action"
          aria-disabled={!isEdited.value}
          onClick={() => session.reset()}
        >
          Reset
        </button>
      )}
      {playground && <OpenLink playground={playground} workspace={session.workspace.value} />}
    </div>
  );
}

function Source({ session }: { session: Session }) {
  const { path, text: other } = session.open.value;
  const own = session.example.editable.get(path)?.text.value;
  const { latest } = session.project.value.state.value;
  const actions = useMemo(() => session.actionsOn(latest), [latest]);
  const isCurrent = own === undefined || latest?.program.files.get(path)?.text === own;
  return (
    <Editor
      path={path}
      text={own ?? other ?? ''}
      readOnly={own === undefined || session.example.readOnly}
      onEdit={(path, text) => session.edit(path, text)}
      onCursor={(path, line) => session.moveCursor(path, line)}
      problems={isCurrent ? session.problems.value : undefined}
      actions={actions}
      target={session.target.value}
      assist={{
        project: session.project.value,
        waitsForUser: isPlain(session.example),
        show: (place, text) => session.show(place, text),
        showRecords:
          session.example.view === 'records' ? (query) => session.showRecords(query) : undefined,
      }}
    />
  );
}

export function Block({ session, theme, playground }: Props) {
  const { activity } = session.project.value.state.value;
  return (
    <div
      class="block"
      role="group"
      aria-label="TableGen example"
      aria-busy={activity.kind === 'working'}
      data-theme={theme.value}
    >
      <Bar session={session} playground={playground} />
      <div class="halves">
        <div class="source">
          <Source session={session} />
          {session.notice.value && <Callout tone="warning">{session.notice.value}</Callout>}
          <Stopped project={session.project.value} />
          <Problems session={session} />
        </div>
        <ResultsView session={session} />
      </div>
    </div>
  );
}
