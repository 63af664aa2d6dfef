// The state of the playground page, and what the user can do to the open workspace.
import { batch, computed, effect, signal } from '@preact/signals';
import type { Fix, Language, Place } from '#wasm';
import type { OfferedCommand } from '../editor/assist/session';
import type { ProblemActions } from '../editor/problem';
import { outdatedFix, withFix } from '../editor/stale-fix';
import { follow } from '../editor/text';
import type { Connection } from '../engine/connection';
import { packedPaths } from '../engine/headers';
import { Superseded, type Results } from '../engine/project';
import { isCurrent } from '../views/current';
import type { Cursor } from '../views/cursor';
import type { FileEdits } from '../views/view';
import { BASELINE } from '../workspace/baseline';
import type { Keeper } from '../workspace/keeper';
import { messageOf } from '../workspace/origins/trouble';
import { plainPath } from '../workspace/paths';
import { keepPlace } from '../workspace/place';
import { ownPreference, preference, setOwnPreference, setPreference } from '../workspace/storage';
import { Sources } from '../workspace/sources';
import {
  isViewOption,
  originName,
  pastedText,
  withoutFile,
  withoutTab,
  withTab,
  withText,
} from '../workspace/workspace';
import type { Workspace } from '../workspace/workspace';
import { asLeft, followHistory } from './back';
import type { Notice, OpenDialog } from './overlays';
import { Runner } from './runner';
import { Timeline } from './timeline';

export class Playground {
  readonly sources;
  readonly project;
  readonly timeline;
  readonly target = signal<Place>();
  readonly cursor = signal<Cursor>();
  /** The part of the page that a narrow screen shows. */
  readonly pane = signal<'files' | 'source' | 'results'>('source');
  /** Set while the files are being searched; each new object puts the focus there. */
  readonly search = signal<object>();
  /** What the editor can be asked to do, once its features have been fetched. */
  readonly editorCommands = signal<readonly OfferedCommand[]>([]);
  /** Undefined until the user has shown or hidden the tree of files. */
  readonly wantsTree = signal<boolean>();
  readonly dialog = signal<OpenDialog>();
  readonly notice = signal<Notice>();
  /** The texts of the libraries' files that have been opened for reading. */
  private readonly libraries = signal<ReadonlyMap<string, string>>(new Map());
  private readonly runner;
  private isStarted = false;
  /** Counts the times that the user has set out to open something, or has opened it. */
  private openings = 0;

  constructor(
    readonly keeper: Keeper,
    readonly connection: Connection,
    /** Seeks the root for the workspace's `rootFor`. */
    private readonly findRoot: (playground: Playground, sources: Sources) => Promise<void>,
  ) {
    this.sources = signal(new Sources(this.workspace, keeper, connection));
    this.runner = new Runner(connection, keeper.current, this.sources);
    this.project = this.runner.project;
    this.timeline = new Timeline(this);
  }

  /** Begins evaluating. */
  start(): void {
    this.isStarted = true;
    this.resumeSeekingRoot();
    this.runner.start();
    this.keepCursor();
    followHistory(this.keeper, (fragment) => this.setAddress(fragment));
    // A header that is open is read again from the release that has been chosen.
    computed(() => this.workspace.headers).subscribe(() => {
      if (this.libraries.peek().size > 0) this.libraries.value = new Map();
    });
    effect(() => {
      const copies = this.keeper.rescued.value.join(', ');
      if (copies)
        this.notice.value = { text: `Another tab changed the same text. Its own is in ${copies}.` };
    });
  }

  get workspace(): Workspace {
    return this.keeper.current.value;
  }

  /** The file in the editor. */
  get shown(): { path: string; text: string; readOnly: boolean } {
    const { files, tab: path } = this.workspace;
    const file = files.get(path);
    return { path, text: file?.text ?? this.textToRead(path) ?? '', readOnly: !file };
  }

  /** Whether the text of the file in the editor is at hand. */
  get hasShownText(): boolean {
    const { files, tab } = this.workspace;
    return files.has(tab) || this.textToRead(tab) !== undefined;
  }

  get hasTree(): boolean {
    const isNeeded = this.workspace.files.size > 1 || originName(this.workspace) !== undefined;
    return this.pane.value === 'files' || (this.wantsTree.value ?? isNeeded);
  }

  toggleTree(): void {
    batch(() => {
      this.wantsTree.value = !this.hasTree;
      if (this.pane.value === 'files') this.pane.value = 'source';
    });
  }

  /** Runs an action. A failure becomes a notice. */
  async attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.notice.value = { text: `That did not work: ${messageOf(error)}` };
    }
  }

  /**
   * For an opening that takes time. Gives a test of whether it is still wanted: the dialog that it
   * began in has not been closed, and nothing else has been opened or asked for since.
   */
  beginOpening(): () => boolean {
    const [serial, dialog] = [++this.openings, this.dialog.peek()];
    return () => serial === this.openings && (!dialog || dialog === this.dialog.peek());
  }

  /** `prepare` may hold the evaluation. An address stays only if it is what named the workspace. */
  open(given: Workspace, prepare?: (sources: Sources) => void): void {
    const workspace = given.example === location.hash ? asLeft(given) : given;
    // Going from one saved workspace to another replaces nothing.
    const isStep = this.isStarted && !this.keeper.isKept(workspace);
    const sources = new Sources(workspace, this.keeper, this.connection);
    batch(() => {
      this.enter(workspace, sources, isStep ? `Opened ${workspace.title}` : undefined);
      if (workspace.example !== location.hash) this.forgetAddress();
      prepare?.(sources);
      this.resumeSeekingRoot();
    });
  }

  /** Opens a workspace that this page has had open, with the folder and the files that it had then. */
  returnTo(workspace: Workspace, sources: Sources): void {
    batch(() => {
      this.enter(workspace, sources);
      this.setAddress(workspace.example?.startsWith('#') ? workspace.example : '');
      this.resumeSeekingRoot();
    });
  }

  /** Records work of the user's, which the address no longer describes. */
  update(changed: Workspace): void {
    if (this.keeper.isDeleted.peek()) this.sources.peek().rememberFolder();
    this.keeper.update(changed);
    this.forgetAddress();
  }

  forgetAddress(): void {
    if (location.hash) this.setAddress('');
  }

  setAddress(fragment: string): void {
    // In full, since a path that begins with two slashes would be taken for a host.
    const address = new URL(location.href);
    address.hash = fragment;
    history.replaceState(history.state, '', address);
  }

  /** Asks again for the files that could not be had. */
  retry(): void {
    this.sources.value.retry();
    this.runner.restart();
  }

  /** For typing, which the editor undoes. Any other change is a step of the `timeline`. */
  edit(path: string, text: string): void {
    this.update(withText(this.workspace, path, text));
    this.timeline.noteTyping();
  }

  /** Makes a change as one step, says so, and offers to undo it. */
  overwrite(label: string, changed: Workspace): void {
    const step = this.timeline.perform(label, changed);
    if (step) this.timeline.announce([step], `${label}.`);
  }

  removeFile(path: string): void {
    this.overwrite(`Removed ${path}`, withoutFile(this.workspace, path));
  }

  /** Writes what a view has worked out from `results`. Throws `Superseded` if there is newer text. */
  editFiles(results: Results, { label, files, options }: FileEdits): void {
    if (!isCurrent(this.project.peek(), results)) throw new Superseded();
    let changed = { ...this.workspace, options: { ...this.workspace.options, ...options } };
    for (const [path, text] of files) {
      changed = text === undefined ? withoutFile(changed, path) : withText(changed, path, text);
    }
    this.overwrite(label, changed);
  }

  setOption(key: string, value: string): void {
    const { options } = this.workspace;
    const changed = { ...this.workspace, options: { ...options, [key]: value } };
    // A pinned baseline is worth keeping; a filter is not, by itself.
    if (key !== BASELINE) {
      if (isViewOption(key)) this.keeper.adjust(changed);
      else this.update(changed);
    } else if (options[BASELINE]) {
      this.overwrite(value ? 'Pinned a new baseline' : 'Unpinned the baseline', changed);
    } else {
      this.timeline.perform('Pinned a baseline', changed);
    }
  }

  setLanguage(language: Language): void {
    this.timeline.perform('Changed the language', { ...this.workspace, language });
  }

  moveCursor(path: string, line: number): void {
    const before = this.cursor.peek();
    if (before?.path !== path || before.line !== line) this.cursor.value = { path, line };
  }

  /** Every path at which an include could find a file. */
  async knownPaths(): Promise<string[]> {
    return [...this.sources.value.paths(), ...(await packedPaths())];
  }

  /** `text` is the file's, in case that is not the workspace's. */
  showTab(path: string, text?: string): void {
    batch(() => {
      if (text !== undefined && !this.workspace.files.has(path)) {
        this.libraries.value = new Map(this.libraries.value).set(path, text);
      }
      if (this.workspace.tab !== path) this.keeper.adjust(withTab(this.workspace, path));
      this.pane.value = 'source';
    });
  }

  closeTab(path: string): void {
    this.keeper.adjust(withoutTab(this.workspace, path));
  }

  /** Opens a place in the newest text. `text` is its file's, in case that is not the workspace's. */
  show(place: Place, text?: string): void {
    const plain = plainPath(place.path) ?? place.path;
    const path = this.workspace.files.has(plain) ? plain : place.path;
    batch(() => {
      this.showTab(path, text);
      this.target.value = { ...place, path };
    });
  }

  /** Puts the cursor at the start of a line, counted from 1. */
  showLine(path: string, line: number): void {
    const start = { line: Math.max(0, line - 1), column: 0 };
    this.show({ path, start, end: start });
  }

  /** What can be done with the places, codes and fixes that `results` gave. */
  actionsOn(results: Results | undefined): ProblemActions {
    return {
      reveal: (place) => results && this.reveal(place, results),
      fix: (fix) => results && this.fix(fix, results),
      setLanguage: (language) => this.setLanguage(language),
      explain: (code) => (this.dialog.value = { kind: 'explanation', code }),
    };
  }

  /** The text of a tab that is none of the user's files. */
  private textToRead(path: string): string | undefined {
    return pastedText(this.workspace, path) ?? this.libraries.value.get(path);
  }

  private enter(workspace: Workspace, sources: Sources, label?: string): void {
    this.openings++;
    if (this.isStarted) keepPlace(this.workspace);
    this.sources.peek().leave();
    this.keeper.open(workspace);
    this.sources.value = sources;
    this.timeline.enter(sources, label);
    this.libraries.value = new Map();
    this.editorCommands.value = [];
    this.pane.value = 'source';
    const { target, cursor, dialog, notice } = this;
    for (const each of [target, cursor, dialog, notice]) each.value = undefined;
  }

  /** Goes on with a search for the root that was cut short, as by a failed request and a reload. */
  private resumeSeekingRoot(): void {
    const sources = this.sources.peek();
    if (this.workspace.rootFor === undefined || sources.held.peek()) return;
    void sources.hold(() => this.findRoot(this, sources));
  }

  /** Has a reload come back to the line that the cursor was on. */
  private keepCursor(): void {
    const here = () => `${this.workspace.id} ${this.workspace.tab}:`;
    addEventListener('pagehide', () => {
      const { path, line = 0 } = this.cursor.value ?? {};
      const kept = `${here()}${path === this.workspace.tab ? line : 0}`;
      setOwnPreference('cursor', kept);
      setPreference('cursor', kept);
    });
    const kept = ownPreference('cursor') ?? preference('cursor');
    const line = kept?.startsWith(here()) ? Number(kept.slice(here().length)) : 0;
    if (line > 0) this.showLine(this.workspace.tab, line + 1);
  }

  /** Shows a place, which is given in the text that `results` came from. */
  private reveal(place: Place, results: Results): void {
    const file = this.workspace.files.get(place.path);
    if (file) {
      const then = results.program.files.get(place.path)?.text ?? file.original ?? file.text;
      this.show(follow(place, then, file.text));
      return;
    }
    results.query('source', place).then(
      (text) => this.show(place, text),
      () => (this.notice.value = { text: `${place.path} is no longer included.` }),
    );
  }

  /** Makes an edit that `results` offered, unless its lines have changed since. */
  private fix(fix: Fix, results: Results): void {
    const { path } = fix.place;
    const file = this.workspace.files.get(plainPath(path) ?? path);
    const then = results.program.files.get(path)?.text ?? file?.original;
    if (!file || then === undefined) {
      this.notice.value = { text: `${path} is not among your files, so it cannot be changed.` };
      return;
    }
    const text = withFix(file.text, fix, then);
    if (text === undefined) {
      this.notice.value = { text: outdatedFix(fix) };
      return;
    }
    const place = follow(fix.place, then, file.text);
    const changed = withText(this.workspace, plainPath(path) ?? path, text);
    batch(() => {
      this.timeline.perform(`Fixed ${path}:${place.start.line + 1}`, changed);
      this.show({ ...place, end: place.start });
    });
  }
}
