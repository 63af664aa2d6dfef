// One program under evaluation, as the page sees it: its latest outcome and its last good one.
//
// The worker holds a single version of the files. To answer a question about the last good
// outcome, that version is loaded again, through the same checkpoints as any edit.
import { signal } from '@preact/signals';
import type { Problem, Progress, Settings, Summary } from '#wasm';
import { Interrupted, type Connection } from './connection';
import { HEADER_INDEX } from './header-index';
import { headerIndex } from './headers';
import type { Content, Effort, ProjectEvent, Queries } from './protocol';

export interface SourceFile {
  readonly text: string;
  /** The file as it is saved, unless that is `text` in UTF-8. */
  readonly bytes?: Uint8Array;
}

/** Everything that an evaluation depends on. Never changed once made. */
export interface Program {
  readonly settings: Settings;
  readonly files: ReadonlyMap<string, SourceFile>;
}

/** Whether the two have the same settings and the same files. */
export function isSameProgram(one: Program | undefined, other: Program): boolean {
  return (
    one?.files.size === other.files.size &&
    JSON.stringify(one.settings) === JSON.stringify(other.settings) &&
    [...one.files].every(([path, file]) => contentOf(other.files.get(path)) === contentOf(file))
  );
}

/** What an evaluation has made. It stays in the worker; `query` asks for a piece. */
export interface Results {
  readonly program: Program;
  /** The same object in all the results of one project. */
  readonly project: object;
  /** False for the records so far of a long evaluation, which no checks have seen yet. */
  readonly finished: boolean;
  /** Present once the evaluation has ended. */
  readonly summary?: Summary;
  /** Finds an included file that is not among the program's. */
  readonly include: Supplier;
  /** Makes a request of the protocol. Rejects with `Superseded` once newer results exist. */
  query<Name extends keyof Queries>(
    name: Name,
    ...args: Parameters<Queries[Name]>
  ): Promise<ReturnType<Queries[Name]>>;
}

export interface Outcome extends Results {
  readonly summary: Summary;
  readonly effort: Effort;
  /** Whether it has only the errors of evaluation. One with the findings of the checks will replace it. */
  readonly isUnchecked: boolean;
}

export class Superseded extends Error {}

/** What is wrong with the edited text of a program, before the rest of it is evaluated and checked. */
export interface EarlyFindings {
  readonly program: Program;
  readonly problems: readonly Problem[];
}

export type Activity =
  | { kind: 'idle' }
  | { kind: 'working'; progress?: Progress; soFar?: Results; early?: EarlyFindings }
  | { kind: 'crashed'; message: string };

export interface ProjectState {
  activity: Activity;
  /** The newest results, with or without errors. */
  latest?: Outcome;
  /** The newest results without errors, for the present root. */
  good?: Outcome;
}

/** Finds an included file that is not among the program's. */
export type Supplier = (path: string) => Promise<Content | undefined>;

interface Waiting {
  program: Program;
  name: keyof Queries;
  args: unknown[];
  resolve: (value: unknown) => void;
  reject: (reason: unknown) => void;
}

const REMEMBERED_ANSWERS = 200;

const contentOf = (file: SourceFile | undefined): Content | undefined => file?.bytes ?? file?.text;

export class Project {
  readonly state = signal<ProjectState>({ activity: { kind: 'working' } });
  private readonly id: number;
  private readonly supplier: Supplier;
  /** The program that has no outcome yet. It goes before any question. */
  private wanted: Program | undefined;
  /** The program that was last asked for. */
  private newest: Program | undefined;
  private loaded: { program: Program; load: number; done: boolean } | undefined;
  private loads = 0;
  private waiting: Waiting[] = [];

  constructor(
    private readonly connection: Connection,
    supplier: Supplier,
  ) {
    this.supplier = (path) => (path === HEADER_INDEX ? headerIndex() : supplier(path));
    this.id = connection.open({
      handle: (event) => this.handle(event),
      lost: (fault) => this.lost(fault),
    });
  }

  /** Evaluates `program`, cancelling the work on any earlier one. */
  evaluate(program: Program): void {
    const { latest, good, activity } = this.state.peek();
    this.wanted = this.newest = program;
    this.load(program);
    this.state.value = {
      activity: activity.kind === 'working' ? activity : { kind: 'working' },
      latest,
      good: good?.program.settings.root === program.settings.root ? good : undefined,
    };
    this.advance();
  }

  /** Evaluates again after a crash, in a fresh worker that fetches its modules anew. */
  retry(): void {
    if (this.newest && this.state.peek().activity.kind === 'crashed') this.evaluate(this.newest);
  }

  /** Asks at once, however far evaluation has got. `args` is told which version the worker holds. */
  askNow<Name extends keyof Queries>(
    name: Name,
    args: (held: Program) => Parameters<Queries[Name]>,
  ): Promise<ReturnType<Queries[Name]>> {
    const { latest } = this.state.peek();
    // A worker that was replaced while this project was idle knows nothing of it yet.
    if (!this.loaded && latest) this.load(latest.program);
    if (!this.loaded) return Promise.reject(new Interrupted());
    const question = { project: this.id, name, args: args(this.loaded.program) };
    return this.connection.ask({ kind: 'query', ...question }) as Promise<
      ReturnType<Queries[Name]>
    >;
  }

  close(): void {
    this.connection.close(this.id);
    this.wanted = undefined;
    this.state.value = { activity: { kind: 'idle' } };
    this.advance();
  }

  private load(program: Program): void {
    const before = this.loaded?.program;
    const paths = new Set([...(before?.files.keys() ?? []), ...program.files.keys()]);
    const changes = [...paths]
      .filter((path) => contentOf(before?.files.get(path)) !== contentOf(program.files.get(path)))
      .map((path): [string, Content | undefined] => [path, contentOf(program.files.get(path))]);
    const same = JSON.stringify(before?.settings) === JSON.stringify(program.settings);
    const settings = same ? undefined : program.settings;
    this.loaded = { program, load: ++this.loads, done: false };
    this.connection.send({ kind: 'load', project: this.id, load: this.loads, settings, changes });
  }

  private handle(event: ProjectEvent): void {
    const state = this.state.peek();
    if (event.kind === 'needs') {
      const find = async (path: string): Promise<[string, Content | undefined]> => [
        path,
        await this.supplier(path),
      ];
      void Promise.all(event.paths.map(find)).then((files) => {
        this.connection.send({ kind: 'supply', project: this.id, files });
      });
    } else if (event.kind === 'progress') {
      if (!this.wanted || event.load !== this.loaded?.load) return;
      const { progress } = event;
      const soFar = progress.failed ? undefined : this.results(this.wanted, false);
      const early =
        event.early.length > 0 ? { program: this.wanted, problems: event.early } : undefined;
      this.state.value = { ...state, activity: { kind: 'working', progress, soFar, early } };
    } else if (event.load === this.loaded?.load) {
      this.loaded.done = true;
      const unchecked = state.latest?.isUnchecked ? state.latest.program : undefined;
      const { program } = this.loaded;
      if (program === (this.wanted ?? unchecked)) {
        const { summary, effort, isUnchecked } = event;
        const latest = { ...this.results(program, true), summary, effort, isUnchecked };
        const good = summary.failed ? state.good : latest;
        this.wanted = undefined;
        this.state.value = { activity: { kind: 'idle' }, latest, good };
      }
      this.advance();
    }
  }

  private lost(fault: string | undefined): void {
    this.loaded = undefined;
    if (fault !== undefined) {
      for (const question of this.waiting.splice(0)) question.reject(new Error(fault));
      const { latest, good } = this.state.peek();
      // Errors that came ahead of the checks are not yet a whole outcome.
      if (!this.wanted && !latest?.isUnchecked) return;
      this.wanted = undefined;
      this.state.value = { activity: { kind: 'crashed', message: fault }, good };
    } else if (this.wanted) {
      this.load(this.wanted);
    } else {
      this.advance();
    }
  }

  private results(program: Program, finished: boolean): Results {
    // A view that comes back to stale results asks what it asked before. Answering that from here
    // spares loading their text again, which would cost the current text its checkpoints.
    const answers = new Map<string, Promise<unknown>>();
    const query = (name: keyof Queries, ...args: unknown[]) => {
      const key = JSON.stringify([name, args]);
      const answer =
        answers.get(key) ??
        new Promise((resolve, reject) => this.enqueue({ program, name, args, resolve, reject }));
      answers.delete(key);
      answers.set(key, answer);
      const [oldest = key] = answers.keys();
      if (answers.size > REMEMBERED_ANSWERS) answers.delete(oldest);
      answer.catch(() => answers.delete(key));
      return answer;
    };
    const include = this.supplier;
    return { program, project: this, finished, include, query: query as Results['query'] };
  }

  private enqueue(question: Waiting): void {
    this.waiting.push(question);
    this.advance();
  }

  /** Asks what the worker can answer as it stands, then loads what the next question needs. */
  private advance(): void {
    const { latest, good } = this.state.peek();
    const ready = this.loaded?.done ? this.loaded.program : this.wanted;
    for (const question of this.waiting.splice(0)) {
      const { program, name, args, resolve, reject } = question;
      if (![this.wanted, latest?.program, good?.program].includes(program)) {
        reject(new Superseded());
      } else if (program === ready) {
        this.connection
          .ask({ kind: 'query', project: this.id, name, args })
          .then(resolve, (error: unknown) => {
            if (error instanceof Interrupted) this.enqueue(question);
            else reject(error);
          });
      } else {
        this.waiting.push(question);
      }
    }
    const next = this.waiting[0];
    if (next && !this.wanted && this.loaded?.done !== false) this.load(next.program);
  }
}
