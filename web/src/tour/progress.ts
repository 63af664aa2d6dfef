// Keeps each lesson's progress in the browser's local storage. docs/tour.md describes the format.
import { signal } from '@preact/signals';
import type { Files } from './files';

const FORMAT = 1;
const PREFIX = 'tdlab.lesson.';

export interface Progress {
  /** Whether the check has ever passed. */
  solved: boolean;
  /** How many hints are open. One more than the lesson has opens its solution. */
  hints: number;
  /** The files that differ from those with which the lesson starts. */
  files: Files;
  /** Milliseconds since 1970. */
  savedAt: number;
}

const UNTOUCHED: Progress = { solved: false, hints: 0, files: new Map(), savedAt: 0 };

export function serialize({ solved, hints, files, savedAt }: Progress): string {
  const texts = [...files].map(([path, text]) => ({ path, text }));
  return JSON.stringify({ format: FORMAT, savedAt, solved, hints, files: texts });
}

/** Undefined if the text is damaged or of a format that this release does not know. */
export function parse(stored: string): Progress | undefined {
  try {
    const { format, savedAt, solved, hints, files } = JSON.parse(stored) as Record<string, unknown>;
    if (format !== FORMAT || typeof savedAt !== 'number' || typeof solved !== 'boolean') return;
    if (typeof hints !== 'number' || !Array.isArray(files)) return;
    const texts = new Map<string, string>();
    for (const { path, text } of files as Record<string, unknown>[]) {
      if (typeof path !== 'string' || typeof text !== 'string') return;
      texts.set(path, text);
    }
    return { solved, hints, files: texts, savedAt };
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

  /** Forgets every lesson, and gives a function that takes that back. */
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
