// What the page keeps in `localStorage`: preferences, and work that the database does not have yet.

const WORKSPACE = 'tdlab.workspace.';

/** Merely naming `localStorage` throws where storage is blocked. */
function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** The JSON of each workspace that is kept here, by its id. */
export function journal(): Map<string, string> {
  const entries = attempt(() => Object.entries(localStorage) as [string, string][]) ?? [];
  const own = entries.filter(([key]) => key.startsWith(WORKSPACE));
  return new Map(own.map(([key, json]) => [key.slice(WORKSPACE.length), json]));
}

/** Writes or removes an entry. False if storage is full or blocked. */
export function setJournal(id: string, json: string | undefined): boolean {
  const done = attempt(() => {
    if (json === undefined) localStorage.removeItem(WORKSPACE + id);
    else localStorage.setItem(WORKSPACE + id, json);
    return true;
  });
  return done ?? false;
}

type Preference =
  | 'open'
  | 'cursor'
  | 'theme'
  | 'welcomed'
  | 'split'
  | 'split.paired'
  | 'views'
  | 'tree'
  | 'folder.key'
  | 'github.api'
  | 'github.base'
  | 'github.allowed'
  | 'github.shared';

/** Stands in for storage that is full or blocked. */
const unstored = new Map<Preference, string>();

export function preference(name: Preference): string | undefined {
  return unstored.get(name) ?? attempt(() => localStorage.getItem(`tdlab.${name}`)) ?? undefined;
}

export function setPreference(name: Preference, value: string): void {
  unstored.set(name, value);
  attempt(() => {
    localStorage.setItem(`tdlab.${name}`, value);
    unstored.delete(name);
  });
}

/** What each tab keeps for itself, through a reload. */
type OwnPreference = 'open' | 'cursor' | 'place';

export function ownPreference(name: OwnPreference): string | undefined {
  return attempt(() => sessionStorage.getItem(`tdlab.${name}`)) ?? undefined;
}

/** False if storage is full or blocked. */
export function setOwnPreference(name: OwnPreference, value: string): boolean {
  const done = attempt(() => {
    sessionStorage.setItem(`tdlab.${name}`, value);
    return true;
  });
  return done ?? false;
}

/** The workspace or example that this tab last had open, or for a new tab, that any had. */
export function lastOpen(): string | undefined {
  return ownPreference('open') ?? preference('open');
}

export function setLastOpen(id: string): void {
  setOwnPreference('open', id);
  setPreference('open', id);
}
