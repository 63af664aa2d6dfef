// The state of the playground page, and what the user can do to the open workspace.
import { batch, effect, signal, untracked } from '@preact/signals';
import type { Fix, Place } from '#wasm';
import type { ProblemActions } from '../editor/problem';
import { follow, replace } from '../editor/text';
import type { Connection } from '../engine/connection';
import { packedPaths } from '../engine/headers';
import type { Results } from '../engine/project';
import type { Cursor } from '../views/cursor';
import { BASELINE } from '../workspace/baseline';
import type { Keeper } from '../workspace/keeper';
import { messageOf } from '../workspace/origins/trouble';
import { plainPath } from '../workspace/paths';
import { preference, setPreference } from '../workspace/storage';
import { Sources } from '../workspace/sources';
import {
  isViewOption,
  withFiles,
  withoutFile,
  withoutTab,
  withTab,
  withText,
} from '../workspace/workspace';
import type { Workspace } from '../workspace/workspace';
import type * as Actions from './actions';
import type { OpenDialog } from './dialogs';
import { Runner } from './runner';

export interface Notice {
  text: string;
  action?: { label: string; run: () => void };
  /** Whether it goes away by itself. */
  brief?: boolean;
}

export class Playground {
  readonly sources;
  readonly project;
  readonly target = signal<Place>();
  readonly cursor = signal<Cursor>();
  /** The part of the page that a narrow screen shows. */
  readonly pane = signal<'files' | 'source' | 'results'>('source');
  /** Set while the files are being searched; each new object puts the focus there. */
  readonly search = signal<object>();
  readonly dialog = signal<OpenDialog>();
  readonly notice = signal<Notice>();
  /** The texts of the libraries' files that have been opened for reading. */
  private readonly libraries = signal<ReadonlyMap<string, string>>(new Map());
  private readonly runner;

  constructor(
    readonly keeper: Keeper,
    readonly connection: Connection,
  ) {
    this.sources = signal(new Sources(this.workspace, keeper, connection));
    this.runner = new Runner(connection, keeper.current, this.sources);
    this.project = this.runner.project;
  }

  /** Begins evaluating. */
  start(): void {
    this.runner.start();
    const refresh = () => {
      if (this.workspace.folder !== undefined) void this.act((it) => it.refreshFolder(this));
    };
    addEventListener('focus', refresh);
    refresh();
    this.keepCursor();
    effect(() => {
      const { files, tab } = this.workspace;
      if (files.has(tab) || this.libraries.value.has(tab) || this.sources.value.held.value) return;
      untracked(() => void this.act((it) => it.fillTab(this, tab)));
    });
    effect(() => {
      const copy = this.keeper.rescued.value;
      if (copy)
        this.notice.value = { text: `Another tab changed the same file. Its text is in ${copy}.` };
    });
  }

  get workspace(): Workspace {
    return this.keeper.current.value;
  }

  /** The file in the editor. */
  get shown(): { path: string; text: string; readOnly: boolean } {
    const { files, tab: path } = this.workspace;
    const file = files.get(path);
    return { path, text: file?.text ?? this.libraries.value.get(path) ?? '', readOnly: !file };
  }

  /** Runs one of the actions whose script is fetched on first use. A failure becomes a notice. */
  async act(action: (actions: typeof Actions) => unknown): Promise<void> {
    try {
      await action(await import('./actions'));
    } catch (error) {
      this.notice.value = { text: `That did not work: ${messageOf(error)}` };
    }
  }

  /** `prepare` may hold the evaluation. An address stays only if it is what named the workspace. */
  open(workspace: Workspace, prepare?: (sources: Sources) => void): void {
    batch(() => {
      this.keeper.open(workspace);
      this.sources.value = new Sources(workspace, this.keeper, this.connection);
      this.libraries.value = new Map();
      this.pane.value = 'source';
      const { target, cursor, dialog, notice } = this;
      for (const each of [target, cursor, dialog, notice]) each.value = undefined;
      if (workspace.example !== location.hash) this.forgetAddress();
      prepare?.(this.sources.value);
    });
  }

  /** Records work of the user's, which the address no longer describes. */
  update(changed: Workspace): void {
    this.keeper.update(changed);
    this.forgetAddress();
  }

  forgetAddress(): void {
    if (location.hash) history.replaceState(null, '', location.pathname + location.search);
  }

  /** Asks again for the files that could not be had. */
  retry(): void {
    this.runner.restart();
    this.sources.value.retry();
  }

  edit(path: string, text: string): void {
    this.update(withText(this.workspace, path, text));
  }

  /** Writes files in one step, and offers to undo that. Undefined removes a file. */
  editFiles(changes: ReadonlyMap<string, string | undefined>, summary: string): void {
    let changed = this.workspace;
    for (const [path, text] of changes) {
      changed = text === undefined ? withoutFile(changed, path) : withText(changed, path, text);
    }
    this.overwrite(summary, [...changes.keys()], changed);
  }

  /** Makes a change to the files at `paths`, and offers to bring back what they were. */
  overwrite(text: string, paths: readonly string[], changed: Workspace): void {
    const { id, files, root, tab } = this.workspace;
    const run = () => {
      if (this.workspace.id !== id) return;
      let restored = withFiles(
        this.workspace,
        [...files].filter(([path]) => paths.includes(path)),
      );
      for (const path of paths.filter((it) => !files.has(it))) {
        restored = { ...withoutFile(restored, path), removed: restored.removed };
      }
      this.update(withTab(restored.files.has(root) ? { ...restored, root } : restored, tab));
    };
    this.update(changed);
    this.notice.value = { text, action: { label: 'Undo', run } };
  }

  setOption(key: string, value: string): void {
    const changed = { ...this.workspace, options: { ...this.workspace.options, [key]: value } };
    // A pinned baseline is worth keeping; a filter is not, by itself.
    if (isViewOption(key) && key !== BASELINE) this.keeper.adjust(changed);
    else this.update(changed);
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
      explain: (code) => (this.dialog.value = { kind: 'explanation', code }),
    };
  }

  /** Has a reload come back to the line that the cursor was on. */
  private keepCursor(): void {
    const here = () => `${this.workspace.id} ${this.workspace.tab}:`;
    addEventListener('pagehide', () => {
      const { path, line = 0 } = this.cursor.value ?? {};
      setPreference('cursor', `${here()}${path === this.workspace.tab ? line : 0}`);
    });
    const kept = preference('cursor');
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

  /** Makes an edit that `results` offered, if the text is still that which it was meant for. */
  private fix({ place, text }: Fix, results: Results): void {
    const now = this.workspace.files.get(place.path)?.text;
    if (now === undefined || now !== results.program.files.get(place.path)?.text) return;
    batch(() => {
      this.edit(place.path, replace(now, [{ ...place, text }]));
      this.show({ ...place, end: place.start });
    });
  }
}
