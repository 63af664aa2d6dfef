// The tree of the workspace's files, read or not, which is worked by clicks or by the keyboard.
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Icon } from '../../components/icon';
import { obtain, openFile } from '../actions';
import { useFileMarks } from '../file-marks';
import type { Playground } from '../playground';
import { rowsOf, treeOf, type Row } from './rows';

/** A tree of up to so many files starts with every folder open. */
const FEW = 40;

export function Tree({ playground, paths }: { playground: Playground; paths: readonly string[] }) {
  const { tab, files } = playground.workspace;
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [focus, setFocus] = useState(tab);
  /** The files that have been shown, whose folders stay open. */
  const visited = useRef(new Set<string>()).current.add(tab);
  const list = useRef<HTMLDivElement>(null);
  const id = useId();
  const tree = useMemo(() => treeOf(paths), [paths]);
  const rows = useMemo(() => {
    const isUsuallyOpen = (folder: string) =>
      paths.length <= FEW || [...visited].some((it) => it.startsWith(folder));
    return rowsOf(tree, (folder) => toggled.get(folder) ?? isUsuallyOpen(folder));
  }, [tree, toggled, tab]);
  const at = Math.max(
    0,
    rows.findIndex(({ path }) => path === focus),
  );

  useLayoutEffect(() => {
    setFocus(tab);
    setToggled(new Map([...toggled].filter(([folder]) => !tab.startsWith(folder))));
  }, [tab]);
  useLayoutEffect(
    () => list.current?.children[at]?.scrollIntoView({ block: 'nearest' }),
    [focus, paths.length],
  );

  const activate = ({ path, isOpen }: Row) => {
    setFocus(path);
    if (isOpen === undefined) void playground.attempt(() => openFile(playground, path));
    else setToggled(new Map(toggled).set(path, !isOpen));
  };
  const withFile = ({ path, isOpen }: Row, use: () => unknown) => {
    const attempt = async () => (await obtain(playground, path, attempt)) && void use();
    if (isOpen === undefined) void playground.attempt(attempt);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const row = rows[at];
    if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
    const { path, depth, isOpen } = row;
    const go = (to: Row | undefined) => to && setFocus(to.path);
    const parent = rows.findLast((it, index) => index < at && it.depth < depth);
    const startsWithKey = (it: Row) => it.label.toLowerCase().startsWith(event.key.toLowerCase());
    const keys: Partial<Record<string, () => unknown>> = {
      ArrowDown: () => go(rows[at + 1]),
      ArrowUp: () => go(rows[at - 1]),
      ArrowRight: () => (isOpen === false ? activate(row) : isOpen && go(rows[at + 1])),
      ArrowLeft: () => (isOpen ? activate(row) : go(parent)),
      Home: () => go(rows[0]),
      End: () => go(rows.at(-1)),
      Enter: () => activate(row),
      ' ': () => activate(row),
      F2: () =>
        withFile(row, () => (playground.dialog.value = { kind: 'file-name', renaming: path })),
      // A key that is held would empty the tree.
      Delete: () => event.repeat || withFile(row, () => playground.removeFile(path)),
    };
    const typeAhead = () => go([...rows.slice(at + 1), ...rows].find(startsWithKey));
    const action = keys[event.key] ?? (event.key.length === 1 ? typeAhead : undefined);
    if (!action) return;
    event.preventDefault();
    action();
  };

  const marks = useFileMarks(playground);
  const items = useMemo(
    () =>
      rows.map((row, index) => (
        <div
          key={row.path}
          id={`${id}-${index}`}
          role="treeitem"
          title={row.path}
          aria-level={row.depth + 1}
          aria-expanded={row.isOpen}
          aria-selected={row.path === tab}
          data-focus={index === at}
          data-unread={row.isOpen === undefined && !files.has(row.path)}
          style={{ '--depth': row.depth }}
          onClick={() => activate(row)}
        >
          <Icon name={row.isOpen === undefined ? 'file' : 'chevron'} />
          <span class="tree-label">{row.label}</span>
          {marks(row.path)}
        </div>
      )),
    [rows, at, marks, files.size],
  );
  if (rows.length === 0) return null;
  return (
    <div
      ref={list}
      class="tree"
      role="tree"
      aria-label="Files"
      aria-activedescendant={`${id}-${at}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {items}
    </div>
  );
}
