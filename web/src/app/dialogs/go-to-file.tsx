// Picks a file by typing part of its name: in the workspace, or in a folder that is being opened.
import { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { counted } from '../../components/controls';
import { Dialog } from '../../components/dialog';
import type { Folder } from '../../workspace/origins/folder';
import { folderOf, isPath, isTemplate, nameOf } from '../../workspace/paths';
import { openFile, openFolder } from '../actions';
import { matchingPaths } from './matching';
import type { DialogProps } from './props';

const MOST_SHOWN = 100;

function Picker(props: {
  /** In the order to offer them. */
  paths: readonly string[];
  /** Further paths that the typed text might mean. */
  guesses?: (typed: string) => string[];
  hint: string;
  onPick: (path: string, line: number | undefined) => void;
}) {
  const [typed, setTyped] = useState('');
  const [chosen, setChosen] = useState(0);
  const list = useRef<HTMLUListElement>(null);
  const id = useId();
  const [, text = '', line] = /^(.*?)(?::(\d*))?$/.exec(typed.trim()) ?? [];
  const matches = useMemo(() => matchingPaths(props.paths, text), [props.paths, text]);
  const shown = [...new Set([...matches.slice(0, MOST_SHOWN), ...(props.guesses?.(text) ?? [])])];
  const at = Math.min(chosen, shown.length - 1);
  const pick = (path: string | undefined) =>
    path && props.onPick(path, line ? Number(line) : undefined);
  useLayoutEffect(() => list.current?.children[at]?.scrollIntoView({ block: 'nearest' }), [at]);

  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    if (step === 0) pick(shown[at]);
    else setChosen((at + step + shown.length) % shown.length || 0);
  };

  return (
    <div class="picker">
      <input
        class="field"
        role="combobox"
        aria-label="Part of a file’s name"
        aria-expanded={shown.length > 0}
        aria-controls={id}
        aria-activedescendant={at < 0 ? undefined : `${id}-${at}`}
        placeholder="Type part of a name"
        value={typed}
        autofocus
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          setChosen(0);
        }}
      />
      <ul ref={list} id={id} role="listbox" aria-label="Matching files" hidden={shown.length === 0}>
        {shown.map((path, index) => (
          <li
            key={path}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === at}
            onClick={() => pick(path)}
          >
            {nameOf(path)} <span class="muted">{folderOf(path)}</span>
          </li>
        ))}
      </ul>
      <p class="muted" role="status">
        {text && `${counted(matches.length, 'match', 'matches')}. `}
        {props.hint}
      </p>
    </div>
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
      <Picker {...{ paths, guesses, hint, onPick }} />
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
      <Picker
        paths={paths}
        hint={`${found}. Choose any: its root and include folders are found for you.`}
        onPick={(path) => void openFolder(playground, folder, path)}
      />
    </Dialog>
  );
}
