// The one table of what the user can ask of the page. Buttons, keys and the palette all read it.
import { download } from '../components/export-buttons';
import type { IconName } from '../components/icon';
import { switchTheme } from '../components/theme-button';
import { bytesOf } from '../workspace/encoding';
import { canBeRoot } from '../workspace/paths';
import { emptyWorkspace, isEdited, originName, withText } from '../workspace/workspace';
import { act } from './act';
import type { OpenDialog } from './overlays';
import type { Playground } from './playground';
import { openViews, toggleSecondView } from './results/choice';

export interface Command {
  title: string;
  /** More about it. The palette shows and searches this too. */
  detail?: string;
  icon?: IconName;
  /** Such as `Mod+Shift+F`. The first is the one that is shown. */
  keys?: readonly string[];
  /** Whether its keys are left to a text that is being typed. */
  yieldsToTyping?: boolean;
  /** False while it would do nothing. It then has no button, and is not in the palette. */
  isOffered?: boolean;
  run: () => void;
}

const opener = (playground: Playground, dialog: OpenDialog) => () => {
  playground.dialog.value = dialog;
};

function sourceCommands(playground: Playground) {
  return {
    open: {
      title: 'Open',
      detail: 'Files, a folder, a zip, or a file or pull request on GitHub',
      icon: 'open',
      keys: ['Mod+O'],
      run: opener(playground, { kind: 'open' }),
    },
    gallery: {
      title: 'Gallery',
      detail: 'Your saved work, and examples',
      icon: 'gallery',
      run: opener(playground, { kind: 'gallery' }),
    },
    realSources: {
      title: 'Try LLVM’s or MLIR’s',
      detail: 'Real targets and dialects',
      run: opener(playground, { kind: 'real-sources' }),
    },
    startAfresh: {
      title: 'Start afresh',
      detail: 'An empty file. What you have now is kept.',
      run: () => playground.open(emptyWorkspace()),
    },
    share: {
      title: 'Share',
      detail: 'A link, or HTML to embed',
      icon: 'link',
      run: opener(playground, { kind: 'share' }),
    },
    exportZip: {
      title: 'Export all files',
      detail: 'As a zip',
      icon: 'download',
      run: () => void act(playground, (it) => it.exportZip(playground)),
    },
    exportPatch: {
      title: 'Export a patch',
      detail: 'Your edits, for git apply',
      isOffered: originName(playground.workspace) !== undefined,
      run: () => void act(playground, (it) => it.exportPatch(playground)),
    },
  } satisfies Record<string, Command>;
}

function fileCommands(playground: Playground) {
  const { workspace, timeline } = playground;
  const { tab: path, root, files } = workspace;
  const file = files.get(path);
  const sources = playground.sources.value;
  const isWritable = (sources.handle ?? sources.folder.value?.edit) !== undefined;
  return {
    goToFile: {
      title: 'Go to file',
      icon: 'file',
      keys: ['Mod+P'],
      run: opener(playground, { kind: 'go-to-file' }),
    },
    findInFiles: {
      title: 'Find in files',
      icon: 'search',
      keys: ['Mod+Shift+F'],
      run: () => {
        playground.search.value = {};
        playground.pane.value = 'files';
      },
    },
    newFile: { title: 'New file', icon: 'plus', run: opener(playground, { kind: 'file-name' }) },
    save: {
      title: 'Save to folder',
      keys: ['Mod+S'],
      isOffered: isWritable && [...files.values()].some(isEdited),
      run: () => void act(playground, (it) => it.saveToFolder(playground)),
    },
    makeRoot: {
      title: 'Make root',
      detail: `Evaluate this file in place of ${root}`,
      isOffered: file !== undefined && path !== root && canBeRoot(path),
      run: () => timeline.perform(`Made ${path} the root`, { ...workspace, root: path }),
    },
    revertFile: {
      title: 'Revert file',
      icon: 'revert',
      isOffered: file?.original !== undefined && isEdited(file),
      run: () =>
        playground.overwrite(`Reverted ${path}`, withText(workspace, path, file?.original ?? '')),
    },
    renameFile: {
      title: 'Rename file',
      icon: 'rename',
      isOffered: file !== undefined,
      run: opener(playground, { kind: 'file-name', renaming: path }),
    },
    downloadFile: {
      title: 'Download file',
      icon: 'download',
      isOffered: file !== undefined,
      run: () => file && download(path, bytesOf(file)),
    },
    removeFile: {
      title: 'Remove file',
      icon: 'trash',
      isOffered: file !== undefined,
      run: () => playground.removeFile(path),
    },
  } satisfies Record<string, Command>;
}

function historyCommands(playground: Playground) {
  const { timeline } = playground;
  const turn = (verb: string, [entry]: typeof timeline.undoable) => ({
    title: entry ? `${verb}: ${entry.label}` : `Nothing to ${verb.toLowerCase()}`,
    isOffered: entry !== undefined,
    yieldsToTyping: true,
    run: () => entry && timeline.turn([entry]),
  });
  return {
    undo: { ...turn('Undo', timeline.undoable), icon: 'undo', keys: ['Mod+Z'] },
    redo: { ...turn('Redo', timeline.redoable), icon: 'redo', keys: ['Mod+Shift+Z', 'Mod+Y'] },
    history: {
      title: 'History',
      detail: 'Undo or redo any change to the workspace',
      icon: 'history',
      run: opener(playground, { kind: 'history' }),
    },
  } satisfies Record<string, Command>;
}

function pageCommands(playground: Playground) {
  const isPaired = openViews(playground.workspace).second !== undefined;
  return {
    palette: {
      title: 'Commands',
      icon: 'search',
      keys: ['Mod+K', 'Mod+Shift+P'],
      run: opener(playground, { kind: 'palette' }),
    },
    goToRecord: {
      title: 'Go to a record',
      detail: 'A def or a class, by its name',
      run: opener(playground, { kind: 'palette', only: 'records' }),
    },
    views: {
      title: 'All views',
      icon: 'more',
      run: opener(playground, { kind: 'palette', only: 'views' }),
    },
    viewsBeside: {
      title: 'Choose the second view',
      icon: 'more',
      run: opener(playground, { kind: 'palette', only: 'beside' }),
    },
    secondView: {
      title: isPaired ? 'Close the second view' : 'Show two views',
      detail: isPaired ? undefined : 'Split the results, side by side',
      icon: isPaired ? 'close' : 'columns',
      run: () => toggleSecondView(playground),
    },
    tree: {
      title: playground.hasTree ? 'Hide files' : 'Show files',
      detail: 'The tree',
      icon: 'sidebar',
      keys: ['Mod+B'],
      run: () => playground.toggleTree(),
    },
    settings: {
      title: 'Settings',
      detail: 'The root, include folders, macros and headers',
      icon: 'settings',
      run: opener(playground, { kind: 'settings' }),
    },
    theme: { ...switchTheme, detail: 'The theme' },
  } satisfies Record<string, Command>;
}

/** The commands as they stand. A component that calls this is drawn again when they change. */
export function commandsOf(playground: Playground) {
  const all = {
    ...sourceCommands(playground),
    ...pageCommands(playground),
    ...fileCommands(playground),
    ...historyCommands(playground),
  };
  return all as Record<keyof typeof all, Command>;
}
