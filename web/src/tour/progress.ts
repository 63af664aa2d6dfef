// Keeps the work on each lesson and example in the browser's local storage. docs/reference/formats.md describes the format.
import { signal } from '@preact/signals';
import type { Files } from './files';

const FORMAT = 2;
const PREFIX = 'tdlab.lesson.';

export interface Progress {
  /** Whether the check has ever passed. */
  solved: boolean;
  /** How many hints are open. One more than the lesson has opens its solution. */
  hints: number;
  /** The files that differ from those with which it starts. */
  files: Files;
  /** Earlier values of `files` that a reset or the solution replaced. The first comes back first. */
  setAside: readonly Files[];
  /** Milliseconds since 1970. */
  savedAt: number;
}

const UNTOUCHED: Progress = { solved: false, hints: 0, files: new Map(), setAside: [], savedAt: 0 };

/** The names under which examples are kept. A lesson's task is kept under the lesson's own. */
export const lessonExampleName = (lesson: string, number: number) => `${lesson}/example-${number}`;
export const referenceExampleName = (id: string) => `reference/${id}`;

const listOf = (files: Files) => [...files].map(([path, text]) => ({ path, text }));

function filesOf(list: unknown): Files | undefined {
  if (!Array.isArray(list)) return;
  const files = new Map<string, string>();
  for (const { path, text } of list as Record<string, unknown>[]) {
    if (typeof path !== 'string' || typeof text !== 'string') return;
    files.set(path, text);
  }
  return files;
}

function serialize({ solved, hints, files, setAside, savedAt }: Progress): string {
  const texts = { files: listOf(files), setAside: setAside.map(listOf) };
  return JSON.stringify({ format: FORMAT, savedAt, solved, hints, ...texts });
}

/** Undefined if the text is damaged or of a format that this release does not know. */
function parse(stored: string): Progress | undefined {
  try {
    const entry = JSON.parse(stored) as Record<string, unknown>;
    const { format, savedAt, solved, hints } = entry;
    if (format !== 1 && format !== FORMAT) return;
    if (typeof savedAt !== 'number' || typeof solved !== 'boolean') return;
    const earlier = format === 1 ? [] : entry.setAside;
    if (typeof hints !== 'number' || !Array.isArray(earlier)) return;
    const files = filesOf(entry.files);
    const setAside = earlier.map(filesOf);
    if (!files || !setAside.every((each) => each !== undefined)) return;
    return { solved, hints, files, setAside, savedAt };
  } catch {
    return undefined;
  }
}

export class ProgressStore {
  private readonly lessons = signal<ReadonlyMap<string, Progress>>(new Map());
  /** The lessons whose entries cannot be read. Those are never written over. */
  readonly unreadable = signal<ReadonlySet<string>>(new Set());
  /** Whether storage is full or blocked, so that progress lasts only until a reload. */
  readonly atRisk = signal(false);

  /** It takes a function because merely naming `localStorage` throws where storage is blocked. */
  constructor(private readonly storage: () => Storage) {
    this.attempt((storage) => {
      for (const key of Object.keys(storage)) this.receive(key, storage.getItem(key));
    });
  }

  of(name: string): Progress {
    return this.lessons.value.get(name) ?? UNTOUCHED;
  }

  /** Whether there is anything to forget. */
  get hasWork(): boolean {
    return [...this.lessons.value.values()].some(({ savedAt }) => savedAt > 0);
  }

  update(name: string, change: Partial<Progress>): void {
    const progress = { ...this.of(name), savedAt: Date.now(), ...change };
    this.lessons.value = new Map(this.lessons.value).set(name, progress);
    if (this.unreadable.value.has(name)) return;
    this.attempt((storage) => storage.setItem(PREFIX + name, serialize(progress)));
  }

  /** Saves over an entry that cannot be read. */
  overwrite(name: string): void {
    this.receive(PREFIX + name, serialize(this.of(name)));
    this.update(name, {});
  }

  /** Forgets every lesson and example, and gives a function that takes that back. */
  clear(): () => void {
    const before = [...this.lessons.value].filter(([name]) => !this.unreadable.value.has(name));
    for (const [name] of before) this.attempt((storage) => storage.removeItem(PREFIX + name));
    this.lessons.value = new Map();
    return () => {
      for (const [name, progress] of before) this.update(name, progress);
    };
  }

  /** Takes in an entry of the storage, such as one that another tab has just written. */
  receive(key: string | null, stored: string | null): void {
    if (!key?.startsWith(PREFIX)) return;
    const name = key.slice(PREFIX.length);
    const progress = stored === null ? UNTOUCHED : parse(stored);
    const unreadable = new Set(this.unreadable.value);
    if (progress) {
      unreadable.delete(name);
      this.lessons.value = new Map(this.lessons.value).set(name, progress);
    } else {
      unreadable.add(name);
    }
    this.unreadable.value = unreadable;
  }

  private attempt(use: (storage: Storage) => void): void {
    try {
      use(this.storage());
      this.atRisk.value = false;
    } catch {
      this.atRisk.value = true;
    }
  }
}

/** The store of this browser, which follows what other tabs save. */
export function openProgress(): ProgressStore {
  const store = new ProgressStore(() => localStorage);
  addEventListener('storage', ({ key, newValue }) => store.receive(key, newValue));
  return store;
}
