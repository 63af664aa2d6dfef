// Keeps workspaces in the browser's local storage. docs/playground.md describes the format.
import { fromDocument } from './document';
import type { Workspace } from './workspace';

const FORMAT = 1;
const PREFIX = 'tdlab.workspace.';

export interface Saved {
  workspace: Workspace;
  /** Milliseconds since 1970. */
  savedAt: number;
}

export function serialize(workspace: Workspace, savedAt: number): string {
  const { title, root, language, options, view, files } = workspace;
  const texts = [...files].map(([path, { text }]) => ({ path, text }));
  return JSON.stringify({
    format: FORMAT,
    savedAt,
    title,
    root,
    language,
    options,
    view,
    files: texts,
  });
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

const isOptions = (value: unknown): value is Record<string, string> =>
  isObject(value) &&
  !Array.isArray(value) &&
  Object.values(value).every((each) => typeof each === 'string');

/** Undefined if the text is damaged or of a format that this release does not know. */
export function parse(id: string, stored: string | null): Saved | undefined {
  let data: unknown;
  try {
    data = JSON.parse(stored ?? '');
  } catch {
    return undefined;
  }
  if (!isObject(data) || data.format !== FORMAT || !Array.isArray(data.files)) return undefined;
  const files = new Map<string, { text: string }>();
  for (const file of data.files as unknown[]) {
    if (!isObject(file) || typeof file.path !== 'string' || typeof file.text !== 'string') return;
    files.set(file.path, { text: file.text });
  }
  const { title, root, language, options, view, savedAt } = data;
  if (typeof title !== 'string' || typeof view !== 'string' || typeof savedAt !== 'number') return;
  if (typeof root !== 'string' || !files.has(root)) return;
  if (language !== '22' && language !== 'trunk') return;
  if (!isOptions(options)) return;
  return { workspace: fromDocument(id, data), savedAt };
}

/** Merely naming `localStorage` throws where storage is blocked. */
function attempt<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** False if storage is full or blocked. */
export function save(workspace: Workspace): boolean {
  const saved = attempt((storage) => {
    storage.setItem(PREFIX + workspace.id, serialize(workspace, Date.now()));
    return true;
  });
  return saved ?? false;
}

export function forget(id: string): void {
  attempt((storage) => storage.removeItem(PREFIX + id));
}

/** Newest first. Entries that cannot be read are counted, and left as they are. */
export function savedWorkspaces(): { saved: Saved[]; unreadable: number } {
  const entries = attempt((storage) =>
    Object.keys(storage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => parse(key.slice(PREFIX.length), storage.getItem(key))),
  );
  const saved = (entries ?? []).filter((entry) => entry !== undefined);
  saved.sort((a, b) => b.savedAt - a.savedAt);
  return { saved, unreadable: (entries?.length ?? 0) - saved.length };
}

/** Calls `listener` with each workspace that another tab saves. */
export function onSavedElsewhere(listener: (workspace: Workspace) => void): void {
  addEventListener('storage', ({ key, newValue }) => {
    const saved = key?.startsWith(PREFIX) && parse(key.slice(PREFIX.length), newValue);
    if (saved) listener(saved.workspace);
  });
}

type Preference = 'open' | 'theme';

export function preference(name: Preference): string | undefined {
  return attempt((storage) => storage.getItem(`tdlab.${name}`)) ?? undefined;
}

export function setPreference(name: Preference, value: string): void {
  attempt((storage) => storage.setItem(`tdlab.${name}`, value));
}
