// Picks a file by typing part of its name: in the workspace, or in a folder that is being opened.
import { useEffect, useMemo, useState } from 'preact/hooks';
import { counted } from '../../components/controls';
import { Dialog } from '../../components/dialog';
import type { Folder } from '../../workspace/origins/folder';
import { folderOf, isPath, isTemplate, nameOf } from '../../workspace/paths';
import { openFile, openFolder } from '../actions';
import { matchingPaths } from './matching';
import { Picker } from './picker';
import type { DialogProps } from './props';

const MOST_SHOWN = 100;

function PathPicker(props: {
  /** In the order to offer them. */
  paths: readonly string[];
  /** Further paths that the typed text might mean. */
  guesses?: (typed: string) => string[];
  hint: string;
  onPick: (path: string, line: number | undefined) => void;
}) {
  const [typed, setTyped] = useState('');
  const [, text = '', line] = /^(.*?)(?::(\d*))?$/.exec(typed.trim()) ?? [];
  const matches = useMemo(() => matchingPaths(props.paths, text), [props.paths, text]);
  const shown = [...new Set([...matches.slice(0, MOST_SHOWN), ...(props.guesses?.(text) ?? [])])];
  const choices = shown.map((path) => ({
    key: path,
    title: nameOf(path),
    detail: folderOf(path),
    pick: () => props.onPick(path, line ? Number(line) : undefined),
  }));
  return (
    <Picker
      {...{ typed, choices }}
      label="Part of a file’s name"
      listLabel="Matching files"
      placeholder="Type part of a name"
      onType={setTyped}
      hint={`${text && `${counted(matches.length, 'match', 'matches')}. `}${props.hint}`}
    />
  );
}

export function GoToFileDialog({ playground, onClose }: DialogProps) {
  const { tab, tabs, files, root, repository } = playground.workspace;
  const sources = playground.sources.value;
  const paths = useMemo(() => {
    const open = [tab, ...tabs].filter((path) => files.has(path));
    const near = sources.paths().filter((path) => folderOf(path) === folderOf(root));
    return [...new Set([...open, ...near, ...sources.paths()])];
  }, [sources.listing.value]);
  // A repository cannot be listed.
  const guesses = (typed: string) => {
    const path = typed.includes('/') || !folderOf(root) ? typed : `${folderOf(root)}/${typed}`;
    return repository && (path.endsWith('.td') || isTemplate(path)) && isPath(path) ? [path] : [];
  };
  const hint = `Add :12 to go to a line.${repository ? ' Type a whole path to fetch another file.' : ''}`;
  const onPick = (
    path: string,
    line = playground.workspace.tabs.includes(path) ? undefined : 1,
  ) => {
    onClose();
    void playground.attempt(() => openFile(playground, path, line));
  };
  return (
    <Dialog title="Go to file" onClose={onClose}>
      <PathPicker {...{ paths, guesses, hint, onPick }} />
    </Dialog>
  );
}

export function ChooseDialog({ playground, onClose, folder }: DialogProps & { folder: Folder }) {
  const [isListed, setListed] = useState(false);
  useEffect(() => void folder.listed.then(() => setListed(true)), [folder]);
  const listed = folder.paths.value;
  const all = useMemo(() => listed.filter((path) => !isTemplate(path)), [listed]);
  const paths = useMemo(() => {
    const isTarget = (path: string) => /(^|\/)lib\/Target\/(\w+)\/(\2|PPC)\.td$/.test(path);
    return [...all.filter(isTarget), ...all.filter((path) => !isTarget(path))];
  }, [all]);
  const found = `${counted(all.length, '.td file')}${isListed ? '' : ' so far'}`;
  return (
    <Dialog title={`Open a file of ${folder.name}`} onClose={onClose}>
      <PathPicker
        paths={paths}
        hint={`${found}. Choose any: its root and include folders are found for you.`}
        onPick={(path) => void openFolder(playground, folder, path)}
      />
    </Dialog>
  );
}
