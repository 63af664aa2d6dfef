// The browser's Back and Forward. Each view and each page of Records that is opened is one entry.
//
// An entry holds nothing else of a view's state, so going back loses no filter that was typed since.
import { effect } from '@preact/signals';
import { isObject, isOptions } from '../workspace/document';
import type { Keeper } from '../workspace/keeper';
import { atKeptPlace, lastingName } from '../workspace/place';
import type { Workspace } from '../workspace/workspace';

const PAGE = 'records.selected';
const OPTIONS = [PAGE, 'records.trail', 'records.from'];

interface Entry {
  /** The workspace's lasting name. */
  name: string;
  view: string;
  options: Record<string, string>;
}

function entryOf(workspace: Workspace): Entry {
  const options = OPTIONS.map((key) => [key, workspace.options[key] ?? ''] as const);
  const { view } = workspace;
  return { name: lastingName(workspace), view, options: Object.fromEntries(options) };
}

const isEntry = (value: unknown): value is Entry =>
  isObject(value) &&
  typeof value.name === 'string' &&
  typeof value.view === 'string' &&
  isOptions(value.options);

function atEntry(workspace: Workspace, { view, options }: Entry): Workspace {
  return { ...workspace, view, options: { ...workspace.options, ...options } };
}

/** What an address names: as it was left, after a reload or Back, and otherwise as the address has it. */
export function asLeft(workspace: Workspace): Workspace {
  const entry: unknown = history.state;
  const isReturn = isEntry(entry) && entry.name === lastingName(workspace);
  return isReturn ? atEntry(atKeptPlace(workspace), entry) : workspace;
}

export function followHistory(keeper: Keeper, setAddress: (fragment: string) => void): void {
  let id: string | undefined;
  let shown: Entry | undefined;
  /** Those of the open workspace, whose first edit gives it a new one. */
  const names = new Set<string>();

  effect(() => {
    const workspace = keeper.current.value;
    const [before, entry] = [workspace.id === id ? shown : undefined, entryOf(workspace)];
    if (!before) names.clear();
    names.add(entry.name);
    [id, shown] = [workspace.id, entry];
    if (JSON.stringify(before) === JSON.stringify(entry)) return;
    const isStep =
      before && (before.view !== entry.view || before.options[PAGE] !== entry.options[PAGE]);
    try {
      // An address that only names a view has made its own entry.
      if (isStep && isEntry(history.state)) history.pushState(entry, '');
      else history.replaceState(entry, '');
    } catch {
      // Safari refuses entries that come too fast, as while an arrow key is held over the tabs.
    }
  });

  addEventListener('popstate', ({ state }) => {
    if (!isEntry(state) || !names.has(state.name)) return;
    const workspace = atEntry(keeper.current.peek(), state);
    shown = entryOf(workspace);
    // The entry may still have the link from which these files, since edited, were opened.
    setAddress(workspace.example?.startsWith('#') ? workspace.example : '');
    keeper.adjust(workspace);
  });
}
