// Connects the editor to the playground's open file and its results.
import { batch } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import type { Replacement } from '#wasm';
import { Editor } from '../editor/editor';
import { offsetAt, replace } from '../editor/text';
import { plainPath } from '../workspace/paths';
import { withText } from '../workspace/workspace';
import type { Playground } from './playground';
import { showView } from './results/choice';

function showRecords(playground: Playground, query: string): void {
  batch(() => {
    const options = { filter: query, selected: '', kind: 'def', scope: 'all' };
    for (const [key, value] of Object.entries(options))
      playground.setOption(`records.${key}`, value);
    showView(playground, 'records');
  });
}

/** Replaces a name in several files, if all are the workspace's and still have it there. */
function replaceName(
  playground: Playground,
  label: string,
  old: string,
  edits: readonly Replacement[],
) {
  let changed = playground.workspace;
  for (const included of new Set(edits.map(({ place }) => place.path))) {
    const path = plainPath(included) ?? included;
    const text = playground.workspace.files.get(path)?.text;
    if (text === undefined) return `\`${old}\` is also named in ${path}, which is a library's.`;
    const own = edits.filter(({ place }) => place.path === included);
    if (!own.every(({ place }) => text.startsWith(old, offsetAt(text, place.start)))) {
      return `${path} has changed meanwhile.`;
    }
    changed = withText(
      changed,
      path,
      replace(
        text,
        own.map(({ place, text }) => ({ ...place, text })),
      ),
    );
  }
  playground.overwrite(label, changed);
  return undefined;
}

export function EditorHost({ playground }: { playground: Playground }) {
  const { workspace, target } = playground;
  const { path, text, readOnly } = playground.shown;
  const { latest, activity } = playground.project.value.state.value;
  const actions = useMemo(() => playground.actionsOn(latest), [latest]);
  const marked = useMemo(
    () => latest && [...latest.summary.problems, ...latest.summary.hints],
    [latest],
  );
  // A header is not among the program's files until it is edited.
  const evaluated = latest?.program.files.get(path) ?? {
    text: workspace.files.get(path)?.original,
  };
  const early = activity.kind === 'working' ? activity.early : undefined;
  const soFar = early?.program.files.get(path)?.text === text ? early.problems : undefined;
  const problems = readOnly || evaluated.text === text ? marked : soFar;

  return (
    <Editor
      key={workspace.id}
      path={path}
      fileKey={playground.timeline.editorKey(path)}
      text={text}
      readOnly={readOnly}
      onEdit={(path, text) => playground.edit(path, text)}
      onCursor={(path, line) => playground.moveCursor(path, line)}
      problems={activity.kind === 'crashed' ? [] : problems}
      actions={actions}
      target={target.value}
      assist={{
        project: playground.project.value,
        show: (place, text) => playground.show(place, text),
        showRecords: (query) => showRecords(playground, query),
        replace: (...change) => replaceName(playground, ...change),
        paths: () => playground.knownPaths(),
        offer: (commands) => (playground.editorCommands.value = commands),
        toolbar: true,
      }}
    />
  );
}
