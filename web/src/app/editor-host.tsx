// Connects the editor to the playground's open file and its results.
import { batch } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import { Editor } from '../editor/editor';
import type { Playground } from './playground';

function showRecords(playground: Playground, query: string): void {
  batch(() => {
    const options = { filter: query, selected: '', kind: 'def', scope: 'all' };
    for (const [key, value] of Object.entries(options))
      playground.setOption(`records.${key}`, value);
    playground.keeper.showView('records');
    playground.pane.value = 'results';
  });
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
  const problems = readOnly || evaluated.text === text ? marked : undefined;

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
        paths: () => playground.knownPaths(),
        toolbar: true,
      }}
    />
  );
}
