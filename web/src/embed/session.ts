// The state of one live block, and what a reader can do to it.
import { batch, computed, effect, signal, untracked, type Signal } from '@preact/signals';
import type { Fix, Language, Place } from '#wasm';
import type { ProblemActions } from '../editor/problem';
import { outdatedFix, withFix } from '../editor/stale-fix';
import { follow } from '../editor/text';
import type { Connection } from '../engine/connection';
import { packedHeader } from '../engine/headers';
import { isSameProgram, Project, type Program, type Results } from '../engine/project';
import type { Cursor } from '../views/cursor';
import { messageOf } from '../workspace/origins/trouble';
import { plainPath } from '../workspace/paths';
import { pastedText, programOf, withAliases, type Workspace } from '../workspace/workspace';
import { ROOT, type Example } from './example';

/** A block with more defs than this gives its memory back while it is out of sight. */
const MANY_DEFS = 2000;

export class Session {
  readonly isNear = signal(true);
  readonly project: Signal<Project>;
  readonly options;
  /** The path in the editor, with its text if it is not one of the block's own. */
  readonly open;
  readonly target = signal<Place>();
  readonly cursor = signal<Cursor>();
  /** The code whose explanation is open. */
  readonly explained = signal<string>();
  readonly notice = signal<string>();
  /** The language that the reader has switched to. */
  readonly language = signal<Language>();
  readonly isEdited = computed(() =>
    [...this.example.editable.values()].some(({ original, text }) => text.value !== original),
  );
  readonly workspace = computed<Workspace>(() => ({
    ...this.example.workspace.value,
    ...(this.language.value && { language: this.language.value }),
    options: this.options.value,
    view: this.example.view === 'none' ? 'records' : this.example.view,
  }));
  /** The latest problems, without what only tells of the blocks that this one continues. */
  readonly problems = computed(() => {
    const { latest } = this.project.value.state.value;
    if (latest?.program.settings.root !== ROOT) return latest?.summary.problems;
    return latest.summary.problems
      .filter(
        ({ severity, cause, code }) =>
          severity === 'error' ||
          code === 'generator' ||
          this.example.editable.has(cause?.path ?? ''),
      )
      .map((each) => ({ ...each, trace: each.trace.filter(({ place }) => place?.path !== ROOT) }));
  });
  /** Whether the Records view shows its filter and its switches. */
  readonly showsTools = signal(false);
  /** The paths with `.` or `..` by which files have been included, and their plain forms. */
  private readonly aliases = signal<ReadonlyMap<string, string>>(new Map());
  private evaluated: Program | undefined;
  /** Whether the project is closed. Its last results stay on show until there are new ones. */
  private isAsleep = false;
  private readonly stopFollowing: () => void;

  constructor(
    readonly example: Example,
    readonly connection: Connection,
  ) {
    this.options = signal(example.viewOptions);
    this.open = signal<{ path: string; text?: string }>({ path: this.home });
    this.project = signal(this.newProject());
    this.stopFollowing = effect(() => {
      const program = withAliases(programOf(this.workspace.value), this.aliases.value);
      const isNear = this.isNear.value;
      const { activity, latest } = this.project.value.state.value;
      const isCostly =
        activity.kind === 'working' ? activity.progress : (latest?.summary.defs ?? 0) > MANY_DEFS;
      untracked(() => {
        if (isNear) this.evaluate(program);
        else if (isCostly) this.sleep();
      });
    });
  }

  get home(): string {
    return [...this.example.editable.keys()][0] ?? '';
  }

  edit(path: string, text: string): void {
    const file = this.example.editable.get(path);
    if (file) file.text.value = text;
  }

  reset(): void {
    batch(() => {
      for (const { original, text } of this.example.editable.values()) text.value = original;
      this.options.value = this.example.viewOptions;
      this.open.value = { path: this.home };
      this.explained.value = undefined;
      this.language.value = undefined;
    });
  }

  setOption(key: string, value: string): void {
    batch(() => {
      this.options.value = { ...this.options.value, [key]: value };
      const { path, text } = this.open.value;
      const pasted = pastedText(this.workspace.value, path) ?? text;
      if (pasted !== text) this.open.value = { path, text: pasted };
    });
  }

  moveCursor(path: string, line: number): void {
    const before = this.cursor.peek();
    if (before?.path !== path || before.line !== line) this.cursor.value = { path, line };
  }

  /** Opens a place. `text` is that of its file, which matters if it is not one of the block's own. */
  show(place: Place, text?: string): void {
    batch(() => {
      this.open.value = { path: place.path, text };
      this.target.value = { ...place };
    });
  }

  showRecords(query: string): void {
    const list = { 'records.filter': query, 'records.kind': 'def', 'records.selected': '' };
    this.options.value = { ...this.options.value, ...list };
    this.showsTools.value = true;
  }

  /** Ends a long evaluation. The next edit starts another. */
  stop(): void {
    this.notice.value = 'Stopped. The next edit is evaluated afresh.';
    this.isAsleep = true;
    this.project.value.close();
  }

  close(): void {
    this.stopFollowing();
    this.project.value.close();
  }

  /** What can be done with the places, codes and fixes that `results` gave. */
  actionsOn(results: Results | undefined): ProblemActions {
    return {
      reveal: (place) => results && this.reveal(place, results),
      fix: (fix) => results && this.fix(fix, results),
      setLanguage: (language) => (this.language.value = language),
      explain: (code) => (this.explained.value = this.explained.value === code ? undefined : code),
    };
  }

  private evaluate(program: Program): void {
    if (isSameProgram(this.evaluated, program)) return;
    this.evaluated = program;
    if (this.isAsleep) this.project.value = this.newProject();
    this.isAsleep = false;
    this.notice.value = undefined;
    this.project.value.evaluate(program);
  }

  private sleep(): void {
    this.evaluated = undefined;
    this.isAsleep = true;
    this.project.value.close();
  }

  private reveal(place: Place, results: Results): void {
    const { path } = place;
    const now = this.example.editable.get(path)?.text.value;
    if (now === undefined) {
      results.query('source', place).then(
        (text) => this.show(place, text),
        () => (this.notice.value = `${path} is no longer included.`),
      );
    } else {
      this.show(follow(place, results.program.files.get(path)?.text ?? now, now));
    }
  }

  /** Makes an edit that `results` offered, if the text is still that which it was meant for. */
  private fix(fix: Fix, results: Results): void {
    const { path } = fix.place;
    const now = this.example.editable.get(path)?.text.value;
    if (this.example.readOnly || now === undefined) {
      this.notice.value = `${path} cannot be changed here. Open it in the playground.`;
      return;
    }
    const fixed = withFix(now, fix, results.program.files.get(path)?.text ?? now);
    if (fixed === undefined) this.notice.value = outdatedFix(fix);
    else this.edit(path, fixed);
  }

  private newProject(): Project {
    return new Project(this.connection, (path) => this.supply(path));
  }

  /** Answers the evaluator, for a file that it was not given under this path. */
  private async supply(asked: string): Promise<string | undefined> {
    const path = plainPath(asked) ?? asked;
    const file = this.workspace.peek().files.get(path);
    if (file) {
      if (path !== asked) this.aliases.value = new Map(this.aliases.peek()).set(asked, path);
      return file.original ?? file.text;
    }
    const unread = this.example.unread?.get(asked);
    if (unread) this.notice.value = unread;
    return packedHeader(asked).catch((error: unknown) => {
      this.notice.value = `LLVM's headers could not be loaded: ${messageOf(error)}.`;
      return undefined;
    });
  }
}
