// Keeps the steps of each workspace in IndexedDB, a record to a step. See docs/reference/formats.md.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { fromEntry, toEntry, type FileEntry } from '../document';
import type { Change, Step } from './step';

const FORMAT = 1;

interface StoredStep extends Omit<Step, 'change'>, Omit<Change, 'files'> {
  format: number;
  files: { path: string; before?: FileEntry; after?: FileEntry }[];
}

export function toStored({ change, ...step }: Step): StoredStep {
  const files = change.files.map(({ path, before, after }) => ({
    path,
    before: before && toEntry(path, before),
    after: after && toEntry(path, after),
  }));
  return { format: FORMAT, ...step, ...change, files };
}

export function fromStored(stored: StoredStep): Step {
  const { at, label, isUndone, rename, before, after } = stored;
  const files = stored.files.map((file) => ({
    path: file.path,
    before: file.before && fromEntry(file.before),
    after: file.after && fromEntry(file.after),
  }));
  return { at, label, isUndone, change: { rename, files, before, after } };
}

interface Schema extends DBSchema {
  steps: { key: [id: string, at: number]; value: StoredStep };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

/** A database of its own, so that a release which knows no history can still open the files'. */
async function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>('tdlab.history', 1, {
    upgrade: (created) => void created.createObjectStore('steps'),
    // A newer release in another tab is waiting to upgrade it.
    blocking() {
      void opened?.then((it) => it.close());
      opened = undefined;
    },
    terminated: () => (opened = undefined),
  });
  return opened;
}

const stepsOf = (id: string) => IDBKeyRange.bound([id, 0], [id, Infinity]);

/** Steps of a newer format are passed over, and kept. */
export async function loadSteps(id: string): Promise<Step[]> {
  const stored = await (await database()).getAll('steps', stepsOf(id));
  return stored.filter(({ format }) => format <= FORMAT).map(fromStored);
}

/** `dropped` are the times of steps. */
export async function saveSteps(id: string, added: readonly Step[], dropped: readonly number[]) {
  const work = (await database()).transaction('steps', 'readwrite');
  const requests = [
    ...dropped.map((at) => work.store.delete([id, at])),
    ...added.map((step) => work.store.put(toStored(step), [id, step.at])),
  ];
  // Without this it would wait for the page to hear of each request, which a closing page does not.
  work.commit();
  await Promise.all([...requests, work.done]);
}

export async function forgetSteps(id: string): Promise<void> {
  await (await database()).delete('steps', stepsOf(id));
}
