// The worker's side of one project: applies edits, and evaluates a slice at a time.
import { Engine, type Progress, type Settings } from '#wasm';
import type { ProjectEvent, Request } from './protocol';
import { isWhole } from './rest';

/** Work units between looks at the clock. */
const BUDGET = 20_000;
const SLICE_MS = 8;
/** An evaluation that ends sooner than this is never seen unfinished. */
const FIRST_PROGRESS_MS = 50;
const PROGRESS_MS = 150;

const encoder = new TextEncoder();

export class Evaluation {
  readonly engine: Engine;
  /** Whether a slice would get anywhere: not when finished, nor while waiting for a file. */
  runnable = false;
  private finished = true;
  private load = 0;
  private started = 0;
  /** When the last record was made. The checks may have to wait for the rest of the module. */
  private evaluated: number | undefined;
  private nextReport = 0;
  private statementsBefore = 0;
  private readonly asked = new Set<string>();

  constructor(
    private readonly project: number,
    settings: Settings,
    private readonly memory: WebAssembly.Memory,
    private readonly post: (event: ProjectEvent) => void,
  ) {
    this.engine = new Engine(settings);
  }

  edit({ load, settings, changes }: Request & { kind: 'load' }): void {
    if (this.finished) this.started = performance.now();
    this.nextReport = performance.now() + FIRST_PROGRESS_MS;
    if (settings) this.engine.configure(settings);
    if (this.finished || settings) this.statementsBefore = this.engine.progress().statements;
    for (const [path, content] of changes) {
      this.engine.setFile(path, typeof content === 'string' ? encoder.encode(content) : content);
    }
    this.load = load;
    this.finished = false;
    this.evaluated = undefined;
    this.runnable = true;
  }

  supply(path: string, text: string | undefined): void {
    this.asked.delete(path);
    this.engine.supply(path, text);
    this.resume();
  }

  resume(): void {
    this.runnable = !this.finished;
  }

  runSlice(): void {
    const { engine, project } = this;
    const step = engine.run(BUDGET, SLICE_MS);
    this.runnable = step.kind === 'working';

    const { load } = this;
    const now = performance.now();
    if (step.kind === 'done') this.evaluated ??= now;
    if (step.kind === 'done' && isWhole()) {
      this.finished = true;
      const summary = engine.summary();
      const checkMilliseconds = performance.now() - now;
      const milliseconds = (this.evaluated ?? now) - this.started + checkMilliseconds;
      const { statements } = this.progress();
      const bytes = this.memory.buffer.byteLength;
      const effort = { statements, milliseconds, checkMilliseconds, bytes };
      this.post({ kind: 'done', project, load, summary, effort });
      return;
    }
    if (step.kind === 'needs' && !this.asked.has(step.path)) {
      this.asked.add(step.path);
      this.post({ kind: 'needs', project, path: step.path });
    }
    if (step.kind === 'done' || now >= this.nextReport) {
      this.nextReport = now + PROGRESS_MS;
      this.post({ kind: 'progress', project, load, progress: this.progress() });
    }
  }

  private progress(): Progress {
    const progress = this.engine.progress();
    return { ...progress, statements: progress.statements - this.statementsBefore };
  }
}
