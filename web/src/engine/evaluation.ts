// The worker's side of one project: applies edits, and evaluates and checks a slice at a time.
//
// One that began in the small module moves to the full one as soon as that is there and wanted. It starts
// over, and until it has caught up, the small engine goes on answering for the records that it has made.
import { cues } from '#backends';
import type { Engine, Progress, Settings } from '#wasm';
import type { Module } from './modules';
import type { Content, ProjectEvent, Request } from './protocol';

const SLICE_MS = 8;
/** Each pause costs a wake-up, and few edits come before a project's first records. */
const FIRST_SLICE_MS = 32;
/** An evaluation that ends sooner than this is never seen unfinished. */
const FIRST_PROGRESS_MS = 50;
const PROGRESS_MS = 150;

const encoder = new TextEncoder();
let room = new Uint8Array();

/** The bytes last only until the next call. Fresh memory for each file would cost more than encoding it. */
function bytesOf(content: Content | undefined): Uint8Array | undefined {
  if (typeof content !== 'string') return content;
  // No UTF-16 unit takes more than three bytes.
  if (room.length < 3 * content.length) room = new Uint8Array(3 * content.length);
  return room.subarray(0, encoder.encodeInto(content, room).written);
}

export interface Host {
  /** The better of the modules that have arrived. */
  readonly module: Module;
  readonly plan: { alwaysWantsFull: boolean };
  fetchFull(): void;
  post(event: ProjectEvent): void;
}

/** All that an engine has been told. */
interface Inputs {
  settings: Settings;
  files: Map<string, Content | undefined>;
  supplied: Map<string, Content | undefined>;
}

export class Evaluation {
  private module: Module;
  private engine: Engine;
  /** Kept only while the engine is the small module's. */
  private inputs: Inputs | undefined;
  private standIn: { module: Module; engine: Engine; defs: number } | undefined;
  private wantsFull = false;
  /** Whether a slice would get anywhere: not when finished, nor while waiting for a file. */
  private isRunnable = false;
  private isFinished = true;
  private load = 0;
  private edits = 0;
  private started = 0;
  /** When the last record was made. */
  private evaluated: number | undefined;
  private nextReport = 0;
  private statementsBefore = 0;
  private readonly asked = new Set<string>();

  constructor(
    private readonly project: number,
    settings: Settings,
    private readonly host: Host,
  ) {
    this.module = host.module;
    this.engine = new this.module.Engine(settings);
    if (!this.module.isFull) this.inputs = { settings, files: new Map(), supplied: new Map() };
  }

  get hasWork(): boolean {
    return this.isRunnable || this.canMove;
  }

  edit({ load, settings, changes }: Request & { kind: 'load' }): void {
    this.dismissStandIn();
    if (this.isFinished) this.started = performance.now();
    this.nextReport = performance.now() + FIRST_PROGRESS_MS;
    if (settings) {
      this.engine.ask('configure', settings);
      if (this.inputs) this.inputs.settings = settings;
    }
    if (this.isFinished || settings) this.statementsBefore = this.engine.ask('progress').statements;
    for (const [path, content] of changes) this.setFile(path, content);
    this.load = load;
    this.edits++;
    this.resume();
  }

  supply(files: [path: string, content: Content | undefined][]): void {
    for (const [path, content] of files) {
      this.asked.delete(path);
      this.inputs?.supplied.set(path, content);
      this.engine.ask('supply', path, bytesOf(content));
    }
    this.isRunnable = !this.isFinished;
  }

  /** The engine that answers a question. With none, the question must wait for the full module. */
  engineFor(name: string): Engine | undefined {
    const { module, engine } = this.standIn ?? { module: this.module, engine: this.engine };
    if (module.isFull || module.isRequest(name)) return engine;
    this.wantFull();
    return undefined;
  }

  close(): void {
    this.dismissStandIn();
    this.engine.free();
  }

  runSlice(): void {
    if (this.canMove) this.moveToFull();
    const step = this.engine.ask('run', this.edits > 1 ? SLICE_MS : FIRST_SLICE_MS);
    this.isRunnable = step.kind === 'working';
    const needed = step.kind === 'needs' ? [step.path] : [];
    if (step.kind !== 'done') this.askFor([...needed, ...this.engine.ask('needsAhead')]);
    if (step.kind === 'done') this.check();
    else this.reportNowAndThen();
  }

  private get canMove(): boolean {
    return this.wantsFull && this.module !== this.host.module;
  }

  private askFor(wanted: string[]): void {
    const paths = [...new Set(wanted)].filter((path) => !this.asked.has(path));
    for (const path of paths) this.asked.add(path);
    if (paths.length > 0) this.host.post({ kind: 'needs', project: this.project, paths });
  }

  private resume(): void {
    this.isFinished = false;
    this.evaluated = undefined;
    this.isRunnable = true;
  }

  private setFile(path: string, content: Content | undefined): void {
    this.inputs?.files.set(path, content);
    this.engine.ask('setFile', path, bytesOf(content));
  }

  private check(): void {
    this.evaluated ??= performance.now();
    this.dismissStandIn();
    if (this.lacksChecks()) {
      this.wantFull();
      // The text's own errors need not wait for the checks.
      if (this.progress().failed) this.conclude(true);
      else this.report();
    } else if (this.engine.ask('check', SLICE_MS)) {
      this.isFinished = true;
      this.conclude(false);
    } else {
      this.isRunnable = true;
      this.reportNowAndThen();
    }
  }

  private conclude(isUnchecked: boolean): void {
    const { project, load } = this;
    const summary = this.engine.ask('summary');
    const now = performance.now();
    const effort = {
      statements: this.progress().statements,
      milliseconds: now - this.started,
      checkMilliseconds: now - (this.evaluated ?? now),
      bytes: this.module.memory.buffer.byteLength,
    };
    this.host.post({ kind: 'done', project, load, summary, effort, isUnchecked });
  }

  private reportNowAndThen(): void {
    if (this.standIn && this.progress().defs > this.standIn.defs) this.dismissStandIn();
    if (this.standIn || performance.now() < this.nextReport) return;
    // The sooner a long evaluation moves, the less of it is done twice.
    if (this.lacksChecks()) this.wantFull();
    this.report();
  }

  private report(): void {
    const { project, load } = this;
    const early = this.module.isRequest('earlyFindings') ? this.engine.ask('earlyFindings') : [];
    this.nextReport = performance.now() + PROGRESS_MS;
    this.host.post({ kind: 'progress', project, load, progress: this.progress(), early });
  }

  private progress(): Progress {
    const progress = this.engine.ask('progress');
    return { ...progress, statements: progress.statements - this.statementsBefore };
  }

  private lacksChecks(): boolean {
    if (this.module.isFull) return false;
    if (this.host.plan.alwaysWantsFull || this.progress().lacksNames) return true;
    const files = [...(this.inputs?.files ?? [])];
    if (files.some(([path, content]) => content !== undefined && path.endsWith('.jinja')))
      return true;
    return this.engine.ask('mentionsAny', cues);
  }

  private wantFull(): void {
    this.wantsFull = true;
    this.host.fetchFull();
  }

  private moveToFull(): void {
    const { inputs, module, engine } = this;
    if (!inputs) return;
    this.standIn = { module, engine, defs: this.progress().defs };
    this.inputs = undefined;
    this.module = this.host.module;
    this.engine = new this.module.Engine(inputs.settings);
    for (const [path, content] of inputs.files) this.setFile(path, content);
    for (const [path, content] of inputs.supplied)
      this.engine.ask('supply', path, bytesOf(content));
    this.started = performance.now();
    this.statementsBefore = 0;
    this.resume();
  }

  private dismissStandIn(): void {
    this.standIn?.engine.free();
    this.standIn = undefined;
  }
}
