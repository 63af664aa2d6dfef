// The middle of the page: the open files' tabs, the editor, and the list of problems.
import { useMemo } from 'preact/hooks';
import { Callout, IconButton } from '../components/controls';
import { download } from '../components/export-buttons';
import { Icon } from '../components/icon';
import { ProblemList } from '../editor/problem-list';
import { Tabs } from '../components/tabs';
import { bytesOf } from '../workspace/encoding';
import { isTemplate, nameOf } from '../workspace/paths';
import { isEdited, withText } from '../workspace/workspace';
import { act } from './act';
import { Banners } from './banners';
import { EditorHost } from './editor-host';
import { useFileMarks } from './file-marks';
import type { Playground } from './playground';

function FileTabs({ playground }: { playground: Playground }) {
  const { files, tabs, tab, root } = playground.workspace;
  const marks = useFileMarks(playground);
  const counts = new Map<string, number>();
  for (const name of tabs.map(nameOf)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const isHeld = playground.sources.value.held.value;
  const labelled = tabs.map((id) => {
    const label = (
      <>
        {!files.has(id) && !isHeld && <Icon name="lock" />}
        {counts.get(nameOf(id)) === 1 ? nameOf(id) : id}
        {marks(id)}
      </>
    );
    return { id, label, title: id };
  });
  const onClose =
    tabs.length > 1 || tab !== root ? (id: string) => playground.closeTab(id) : undefined;
  return (
    <Tabs
      label="Files"
      tabs={labelled}
      selected={tab}
      onSelect={(id) => playground.showTab(id)}
      onClose={onClose}
    />
  );
}

function FileActions({ playground }: { playground: Playground }) {
  const { workspace, dialog } = playground;
  const { tab: path, root, files } = workspace;
  const file = files.get(path);
  if (!file)
    return playground.sources.value.held.value ? null : (
      <span class="muted">Library, read-only</span>
    );
  const { original } = file;
  const sources = playground.sources.value;
  const revert = (text: string) =>
    playground.overwrite(`Reverted ${path}`, withText(workspace, path, text));
  const makeRoot = () =>
    playground.timeline.perform(`Made ${path} the root`, { ...workspace, root: path });
  return (
    <>
      {(sources.handle ?? sources.folder.value?.edit) && [...files.values()].some(isEdited) && (
        <button
          type="button"
          class="button"
          onClick={() => void act(playground, (it) => it.saveToFolder(playground))}
        >
          Save to folder
        </button>
      )}
      {path !== root && !isTemplate(path) && (
        <button
          type="button"
          class="button"
          title={`Evaluate this file in place of ${nameOf(root)}`}
          onClick={makeRoot}
        >
          Make root
        </button>
      )}
      {original !== undefined && isEdited(file) && (
        <IconButton icon="revert" label="Revert file" onClick={() => revert(original)} />
      )}
      <IconButton
        icon="rename"
        label="Rename file"
        onClick={() => (dialog.value = { kind: 'file-name', renaming: path })}
      />
      <IconButton
        icon="download"
        label="Download file"
        onClick={() => download(path, bytesOf(file))}
      />
      <IconButton icon="trash" label="Remove file" onClick={() => playground.removeFile(path)} />
    </>
  );
}

export function SourcePane(props: {
  playground: Playground;
  hasTree: boolean;
  toggleTree: () => void;
}) {
  const { playground, hasTree, toggleTree } = props;
  const { files, tab, tabs } = playground.workspace;
  const { latest, activity } = playground.project.value.state.value;
  const actions = useMemo(() => playground.actionsOn(latest), [latest]);
  // One plain file needs no line for its path.
  const isSimple = tabs.length === 1 && files.size === 1 && !tab.includes('/');

  return (
    <section class="pane source-pane" aria-label="Source">
      <div class="bar">
        <span class="tree-toggle">
          <IconButton
            icon="sidebar"
            label={hasTree ? 'Hide files' : 'Show files'}
            onClick={toggleTree}
          />
        </span>
        <FileTabs playground={playground} />
        <IconButton
          icon="plus"
          label="New file"
          onClick={() => (playground.dialog.value = { kind: 'file-name' })}
        />
        <span class="grow" />
        {isSimple && <FileActions playground={playground} />}
      </div>
      {!isSimple && (
        <div class="path-bar">
          <span class="path" title={tab}>
            <bdi>{tab}</bdi>
          </span>
          <FileActions playground={playground} />
        </div>
      )}
      <EditorHost playground={playground} />
      {/* Below the editor, so that the text does not jump as they come and go. */}
      <Banners playground={playground} />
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
