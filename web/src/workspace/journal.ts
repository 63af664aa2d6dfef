// Work in `localStorage`, which can be written while a page closes, as a database cannot.
// An entry holds what the database lacks. One of format 1 is a whole workspace, and so migrates.
import { changedFiles } from './database';
import { fromDocument, isObject, parseJson, toDocument, toEntry } from './document';
import type { Workspace } from './workspace';

export interface Saved {
  workspace: Workspace;
  /** Milliseconds since 1970. */
  savedAt: number;
}

export function toJournal({ workspace, savedAt }: Saved, base: Workspace | undefined): string {
  const changes = changedFiles(base, workspace);
  const files = changes.flatMap(([path, file]) => (file ? toEntry(path, file) : []));
  const dropped = changes.flatMap(([path, file]) => (file ? [] : path));
  return JSON.stringify({ ...toDocument(workspace, files), savedAt, dropped });
}

/** The database's workspace with an entry laid over it, but for what is newer. Throws `Unreadable`. */
export function fromJournal(
  id: string,
  json: string,
  stored: (Saved & { fileTimes: ReadonlyMap<string, number> }) | undefined,
): Saved {
  const data = parseJson(json);
  const entry = fromDocument(id, data);
  const { savedAt: time, dropped } = isObject(data) ? data : {};
  const savedAt = typeof time === 'number' ? time : 0;
  if (!stored) return { workspace: entry, savedAt };

  const isNewer = (path: string) => savedAt >= (stored.fileTimes.get(path) ?? 0);
  const gone = (path: string) => Array.isArray(dropped) && dropped.includes(path) && isNewer(path);
  const files = new Map([
    ...[...stored.workspace.files].filter(([path]) => !gone(path)),
    ...[...entry.files].filter(([path]) => isNewer(path)),
  ]);
  const newest = savedAt >= stored.savedAt ? { workspace: entry, savedAt } : stored;
  return { workspace: { ...newest.workspace, files }, savedAt: newest.savedAt };
}
