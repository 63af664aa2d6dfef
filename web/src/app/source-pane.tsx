// The left half: the files' tabs, the editor, and the list of problems.
import { useMemo } from 'preact/hooks';
import { Badge, Callout, IconButton } from '../components/controls';
import { download } from '../components/export-buttons';
import { Icon } from '../components/icon';
import { Tabs } from '../components/tabs';
import { EditorHost } from './editor-host';
import type { Playground } from './playground';
import { ProblemList } from '../components/problem-list';

function FileBar({ playground }: { playground: Playground }) {
  const { workspace, keeper, tab, included, dialog } = playground;
  const { files, root } = workspace;
  const path = tab.value;
  const file = files.get(path);
  const problems = playground.project.value.state.value.latest?.summary.problems ?? [];

  const tabs = [...files.keys()].map((id) => {
    const worst = (['error', 'warning'] as const).find((severity) =>
      problems.some((problem) => problem.severity === severity && problem.cause?.path === id),
    );
    const label = (
      <>
        {worst && <span class={`dot tone-${worst}`} title={`Has ${worst}s`} />}
        {id}
        {files.size > 1 && id === root && <Badge title="The file that is evaluated">root</Badge>}
      </>
    );
    return { id, label, title: id };
  });
  const other = included.value?.path;
  if (other !== undefined && !files.has(other)) {
    const label = (
      <>
        <Icon name="lock" /> <i>{other.slice(other.lastIndexOf('/') + 1)}</i>
      </>
    );
    tabs.push({ id: other, label, title: `${other} (read-only)` });
  }
  const closeIncluded = () => {
    tab.value = root;
    included.value = undefined;
  };

  return (
    <div class="bar">
      <Tabs label="Files" tabs={tabs} selected={path} onSelect={(id) => (tab.value = id)} />
      <IconButton
        icon="plus"
        label="New file"
        onClick={() => (dialog.value = { kind: 'file-name' })}
      />
      <span class="grow" />
      {file && path !== root && (
        <button
          type="button"
          class="button"
          title="Evaluate this file, and those that it includes"
          onClick={() => keeper.update({ ...workspace, root: path })}
        >
          Make root
        </button>
      )}
      {file ? (
        <>
          <IconButton
            icon="rename"
            label="Rename file"
            onClick={() => (dialog.value = { kind: 'file-name', renaming: path })}
          />
          <IconButton
            icon="download"
            label="Download file"
            onClick={() => download(path, file.bytes ?? file.text)}
          />
          <IconButton
            icon="trash"
            label="Remove file"
            onClick={() => playground.removeFile(path)}
          />
        </>
      ) : (
        <IconButton icon="close" label="Close included file" onClick={closeIncluded} />
      )}
    </div>
  );
}

export function SourcePane({ playground }: { playground: Playground }) {
  const { workspace, tab, keeper } = playground;
  const { latest, activity } = playground.project.value.state.value;
  const path = tab.value;
  const file = workspace.files.get(path);
  const actions = useMemo(() => playground.actionsOn(latest), [latest]);

  return (
    <section class="pane source-pane" aria-label="Source">
      <FileBar playground={playground} />
      {keeper.atRisk.value && (
        <Callout tone="warning">
          This browser's storage is full or blocked, so these edits will not survive a reload.
          Download your files to keep them.
        </Callout>
      )}
      {!file && (
        <Callout>
          <code>{path}</code> is included from a library, and is read-only.
        </Callout>
      )}
      <EditorHost playground={playground} />
      {activity.kind === 'crashed' && (
        <Callout tone="error">
          The evaluator stopped: {activity.message}. Your text is safe, and the next edit is
          evaluated afresh.
        </Callout>
      )}
      {latest && <ProblemList summary={latest.summary} actions={actions} />}
    </section>
  );
}
