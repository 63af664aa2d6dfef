// The live half of a lesson or a reference entry: the editor and its problems, above the results.
import { useSignalEffect } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Callout } from '../../components/controls';
import { lazy } from '../../components/lazy';
import { Stopped } from '../../components/stopped';
import { ProblemList } from '../../editor/problem-list';
import { Tabs } from '../../components/tabs';
import { Editor } from '../../editor/editor';
import { OpenLink } from '../../embed/open-link';
import { Switched } from '../../embed/switched';
import { Draft } from '../draft';
import type { Setup } from '../files';
import { pane } from '../page/frame';
import type { ProgressStore } from '../progress';
import { assistFor } from './assist';
import { useLive, type Live } from './open';
import { Results } from './results';
import { StorageWarning } from './storage-warning';
import './bench.css';

const Explanation = lazy(() => import('./explanation').then((module) => module.Explanation));

function FileTabs({ live: { session, files } }: { live: Live }) {
  const { open } = session;
  const problems = session.project.value.state.value.latest?.summary.problems ?? [];
  const paths = [...new Set([...files.value.keys(), open.value.path])];
  const tabs = paths.map((id) => {
    const hasError = problems.some(
      ({ severity, cause }) => severity === 'error' && cause?.path === id,
    );
    const label = (
      <>
        {hasError && paths.length > 1 && <span class="error-dot" title="Has errors" />}
        {files.value.has(id) ? id : <i>{id} (read-only)</i>}
      </>
    );
    return { id, label };
  });
  const select = (path: string) => path !== open.value.path && (open.value = { path });
  return <Tabs label="Files" tabs={tabs} selected={open.value.path} onSelect={select} />;
}

/** Goes back to the starting text, or to one that was set aside. */
function Versions({ live: { session, draft } }: { live: Live }) {
  const count = draft.setAside.length;
  const reset = () => {
    const shown = session.open.value;
    draft.reset();
    session.reset();
    if (draft.files.has(shown.path)) session.open.value = shown;
  };
  return (
    <>
      {count > 0 && (
        <button
          type="button"
          class="action"
          title="Swaps in a text that you set aside. What you have now is kept too"
          onClick={() => draft.bringBack()}
        >
          Bring back my text{count > 1 && ` (${count})`}
        </button>
      )}
      <button type="button" class="action" disabled={!session.isEdited.value} onClick={reset}>
        Reset
      </button>
    </>
  );
}

function Source({ live, children }: { live: Live; children: ComponentChildren }) {
  const { session, files } = live;
  const { path, text: included } = session.open.value;
  const { latest, activity } = session.project.value.state.value;
  const text = files.value.get(path);
  const actions = useMemo(() => session.actionsOn(latest), [latest]);
  const marked = useMemo(
    () => latest && [...latest.summary.problems, ...latest.summary.hints],
    [latest],
  );
  const isCurrent = text === undefined || latest?.program.files.get(path)?.text === text;
  return (
    <section class="bench-source" aria-label="Source" aria-busy={activity.kind === 'working'}>
      {children}
      <StorageWarning draft={live.draft} />
      <div class="bench-bar">
        <FileTabs live={live} />
        <span class="grow" />
        <Switched session={session} />
        <Versions live={live} />
        <OpenLink playground="../" workspace={session.workspace.value} />
      </div>
      <Editor
        path={path}
        text={text ?? included ?? ''}
        readOnly={text === undefined}
        onEdit={(path, text) => session.edit(path, text)}
        onCursor={(path, line) => session.moveCursor(path, line)}
        problems={isCurrent ? marked : undefined}
        actions={actions}
        target={session.target.value}
        assist={assistFor(live)}
      />
      {session.notice.value && <Callout tone="warning">{session.notice.value}</Callout>}
      <Stopped project={session.project.value} />
      {!!latest?.summary.problems.length && (
        <ProblemList summary={latest.summary} actions={actions} />
      )}
    </section>
  );
}

/** `children` stand above the editor. While it is `hidden`, it keeps its history of edits. */
export function Bench(props: { live: Live; hidden?: boolean; children?: ComponentChildren }) {
  const { live, hidden, children } = props;
  const { explained, target, options } = live.session;
  const [isTall, setTall] = useState(false);
  const lines = Math.max(...[...live.files.value.values()].map((text) => text.split('\n').length));
  const explains = live.offered.length > 0 || !!options.value['records.selected'];
  useSignalEffect(() => {
    if (target.value) pane.value = 'source';
  });
  return (
    <div
      class="bench"
      hidden={hidden}
      data-tall={isTall}
      data-explains={explains}
      style={{ '--lines': lines }}
    >
      <Source live={live}>{children}</Source>
      <Results live={live}>
        <button type="button" class="action only-wide" onClick={() => setTall(!isTall)}>
          {isTall ? 'Shrink' : 'Enlarge'}
        </button>
      </Results>
      {explained.value && (
        <Explanation code={explained.value} onClose={() => (explained.value = undefined)} />
      )}
    </div>
  );
}

/** An example, whose edits are kept under `name`. Give it that as its `key`. */
export function ExampleBench(props: {
  setup: Setup;
  store: ProgressStore;
  name: string;
  children?: ComponentChildren;
}) {
  const { setup, store, name, children } = props;
  const draft = useMemo(() => new Draft(store, name, setup.files), []);
  const live = useLive(setup, draft);
  const [cameEdited] = useState(live.session.isEdited.peek());
  return (
    <Bench live={live}>
      {children}
      {cameEdited && live.session.isEdited.value && (
        <Callout>This is the example as you left it. Reset shows the original.</Callout>
      )}
    </Bench>
  );
}
