// The middle of the page: the open files' tabs, the editor, and the list of problems.
import { useMemo } from 'preact/hooks';
import { Icon } from '../components/icon';
import { Stopped } from '../components/stopped';
import { ProblemList } from '../editor/problem-list';
import { Tabs } from '../components/tabs';
import { nameOf } from '../workspace/paths';
import { Banners } from './banners';
import { CommandButton } from './command-button';
import { commandsOf } from './commands';
import { EditorHost } from './editor-host';
import { useFileMarks } from './file-marks';
import { isTabUnread, NotIncluded } from './not-included';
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
  const { tab, files } = playground.workspace;
  if (!files.has(tab))
    return playground.sources.value.held.value ? null : (
      <span class="muted">Library, read-only</span>
    );
  const commands = commandsOf(playground);
  return (
    <>
      <CommandButton command={commands.save} />
      <CommandButton command={commands.makeRoot} />
      <CommandButton command={commands.revertFile} />
      <CommandButton command={commands.renameFile} />
      <CommandButton command={commands.downloadFile} />
      <CommandButton command={commands.removeFile} />
    </>
  );
}

export function SourcePane({ playground }: { playground: Playground }) {
  const commands = commandsOf(playground);
  const { files, tab, tabs } = playground.workspace;
  const { latest, activity } = playground.project.value.state.value;
  const actions = useMemo(() => playground.actionsOn(latest), [latest]);
  const { early: found, soFar } = activity.kind === 'working' ? activity : {};
  const early = found && { problems: found.problems, actions: playground.actionsOn(soFar) };
  const isUnread = isTabUnread(playground);
  // One plain file needs no line for its path.
  const isSimple = tabs.length === 1 && files.size === 1 && !tab.includes('/');

  return (
    <section class="pane source-pane" aria-label="Source">
      <div class="bar">
        <span class="tree-toggle">
          <CommandButton command={commands.tree} />
        </span>
        <FileTabs playground={playground} />
        <CommandButton command={commands.newFile} />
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
      {isUnread && <NotIncluded playground={playground} />}
      <Stopped project={playground.project.value} />
      {latest && <ProblemList summary={latest.summary} {...{ actions, isUnread, early }} />}
    </section>
  );
}
