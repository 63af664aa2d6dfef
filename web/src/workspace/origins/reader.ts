// Reads the files of one folder or repository, each once, and follows their includes in parallel.
import { signal } from '@preact/signals';
import type { Scan, Survey } from '#wasm';
import type { Connection } from '../../engine/connection';
import type { SourceFile } from '../../engine/project';

/** Core's limit, checked here so that a stray video is not read into memory to be refused. */
export const LARGEST_FILE = 64 << 20;
const AT_ONCE = 8;
/** Ends the survey of a repository whose includes never do. */
const MOST_FILES = 3000;

export async function readSource(blob: Blob, connection: Connection): Promise<SourceFile> {
  if (blob.size > LARGEST_FILE) throw new Error('it is larger than 64 MiB');
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  const isPlain = !['\0', '\ufeff', '\ufffd'].some((mark) => text.includes(mark));
  return isPlain ? { text } : { bytes, text: await connection.call('decode', bytes) };
}

/** Works on a few items at a time, and starts no more after a failure. */
export async function inParallel<T>(items: Iterable<T>, work: (item: T) => Promise<unknown>) {
  const queue = [...items].reverse();
  const lane = async () => {
    try {
      for (let item = queue.pop(); item !== undefined; item = queue.pop()) await work(item);
    } finally {
      queue.length = 0;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
}

const scans = new WeakMap<SourceFile, Scan>();

export interface Known {
  /** Files that go before the origin's. */
  files: ReadonlyMap<string, SourceFile>;
  removed: readonly string[];
  listing: readonly string[];
}

export class Reader {
  /** How many of the files asked for have arrived, while any has not. */
  readonly progress = signal<{ done: number; total: number }>();
  private readonly reads = new Map<string, Promise<SourceFile | undefined>>();
  private readonly absent = new Set<string>();

  constructor(
    private readonly connection: Connection,
    private readonly get: (path: string) => Promise<Blob | undefined>,
  ) {}

  read(path: string): Promise<SourceFile | undefined> {
    let read = this.reads.get(path);
    if (!read) {
      read = this.get(path).then((blob) => blob && readSource(blob, this.connection));
      read.then(
        (source) => source ?? this.absent.add(path),
        () => this.reads.delete(path),
      );
      this.reads.set(path, read);
    }
    return read;
  }

  /** Has the files read again when next asked for. */
  forget(): void {
    this.reads.clear();
  }

  /** The same, for only the files that were not there. */
  forgetAbsences(): void {
    for (const path of this.absent) this.reads.delete(path);
    this.absent.clear();
  }

  /** Reads all that `file` includes; with no `folders`, finds its root and folders first. */
  async survey(file: string, folders: string[] | undefined, known?: Known): Promise<Survey> {
    const found = new Map<string, Scan>();
    const absent = [...(known?.removed ?? [])];
    const listing = known?.listing.length ? [...known.listing, ...known.files.keys()] : [];
    let [done, total] = [0, 0];
    const learn = async (path: string) => {
      const source = known?.files.get(path) ?? (await this.read(path));
      if (source) {
        const scan = scans.get(source) ?? (await this.connection.call('scan', source.text));
        scans.set(source, scan);
        found.set(path, scan);
      } else {
        absent.push(path);
      }
    };
    // What is at hand is learnt first, so that no other place is tried for it.
    await inParallel(known?.files.keys() ?? [], learn);
    let isOver = false;
    try {
      for (;;) {
        const tree = { listing, absent, read: [...found.keys()], scans: [...found.values()] };
        const survey = await this.connection.call('survey', tree, file, folders);
        if (survey.needs.length === 0) return survey;
        total += survey.needs.length;
        if (total > MOST_FILES) throw new Error(`${file} includes over ${MOST_FILES} files`);
        this.progress.value = { done, total };
        await inParallel(survey.needs, async (path) => {
          await learn(path);
          if (!isOver) this.progress.value = { done: ++done, total };
        });
      }
    } finally {
      isOver = true;
      this.progress.value = undefined;
    }
  }
}
