// The state of the playground page, and what the user can do to it.
import { batch, effect, signal, untracked } from '@preact/signals';
import type { Fix, Place } from '#wasm';
import type { ProblemActions } from '../editor/problem';
import { follow, replace } from '../editor/text';
import { Connection } from '../engine/connection';
import { packedHeader } from '../engine/headers';
import { Project, type Results, type SourceFile } from '../engine/project';
import type { Cursor } from '../views/cursor';
import { readChosen, type Chosen } from '../workspace/chosen';
import { Keeper } from '../workspace/keeper';
import {
  createWorkspace,
  programOf,
  withFiles,
  withoutFile,
  withRenamedFile,
  type Workspace,
} from '../workspace/workspace';

export interface Notice {
  text: string;
  action?: { label: string; run: () => void };
}

export type OpenDialog =
  | { kind: 'gallery' }
  | { kind: 'explanation'; code: string }
  | { kind: 'file-name'; renaming?: string };

export class Playground {
  readonly connection = new Connection();
  readonly keeper: Keeper;
  readonly project;
  /** The path of the tab in the editor. */
  readonly tab = signal('');
  /** An included file that is open for reading, beside the workspace's own. */
  readonly included = signal<{ path: string; text: string }>();
  readonly target = signal<Place>();
  readonly cursor = signal<Cursor>();
  /** The half of the page that a narrow screen shows. */
  readonly pane = signal<'source' | 'results'>('source');
  readonly dialog = signal<OpenDialog>();
  readonly notice = signal<Notice>();

  constructor(first: Workspace) {
    this.keeper = new Keeper(first);
    this.project = signal(this.newProject());
    let evaluated: Workspace | undefined;
    effect(() => {
      const [before, now] = [evaluated, this.workspace];
      evaluated = now;
      untracked(() => {
        if (before && before.id !== now.id) this.restart();
        if (!now.files.has(this.tab.value) && this.included.value?.path !== this.tab.value) {
          this.tab.value = now.root;
        }
        const settings = (it?: Workspace) => it && JSON.stringify(programOf(it).settings);
        if (
          before?.id !== now.id ||
          before.files !== now.files ||
          settings(before) !== settings(now)
        ) {
          this.project.value.evaluate(programOf(now));
        }
      });
    });
  }

  get workspace(): Workspace {
    return this.keeper.current.value;
  }

  /** The file in the editor. */
  get shown(): { path: string; text: string; readOnly: boolean } {
    const path = this.tab.value;
    const file = this.workspace.files.get(path);
    return { path, text: file?.text ?? this.included.value?.text ?? '', readOnly: !file };
  }

  /** Every path at which an include could find a file. */
  knownPaths(): Promise<string[]> {
    return Promise.resolve([...this.workspace.files.keys()]);
  }

  /** Opens a place in the newest text. `text` is its file's, in case that is not the workspace's. */
  show(place: Place, text: string): void {
    batch(() => {
      if (!this.workspace.files.has(place.path)) this.included.value = { path: place.path, text };
      this.tab.value = place.path;
      this.target.value = { ...place };
      this.pane.value = 'source';
    });
  }

  /** Writes files in one step, and offers to undo that. Undefined removes a file. */
  editFiles(changes: ReadonlyMap<string, string | undefined>, summary: string): void {
    let changed = this.workspace;
    for (const [path, text] of changes) {
      changed =
        text === undefined ? withoutFile(changed, path) : withFiles(changed, [[path, { text }]]);
    }
    this.overwrite(summary, [...changes.keys()], changed);
  }

  open(workspace: Workspace): void {
    batch(() => {
      this.keeper.open(workspace);
      this.tab.value = workspace.root;
      const { included, target, cursor, dialog, notice } = this;
      for (const each of [included, target, cursor, dialog, notice]) each.value = undefined;
    });
  }

  edit(path: string, text: string): void {
    this.keeper.update(withFiles(this.workspace, [[path, { text }]]));
  }

  moveCursor(path: string, line: number): void {
    const before = this.cursor.peek();
    if (before?.path !== path || before.line !== line) this.cursor.value = { path, line };
  }

  /** Renames a file, or creates one if there is no `from`. */
  nameFile(from: string | undefined, to: string): void {
    batch(() => {
      if (from === undefined) this.edit(to, '');
      else this.keeper.update(withRenamedFile(this.workspace, from, to));
      this.tab.value = to;
      this.dialog.value = undefined;
    });
  }

  removeFile(path: string): void {
    this.overwrite(`Removed ${path}.`, [path], withoutFile(this.workspace, path));
  }

  /** Adds files to the user's workspace, or starts one with them if it holds nothing of theirs. */
  async addFiles(chosen: Chosen): Promise<void> {
    const { files, failures } = await readChosen(chosen, this.connection);
    if (files.size > 0) await this.adopt(files);
    if (failures.length > 0) this.notice.value = { ...this.notice.value, text: failures.join(' ') };
  }

  setOption(key: string, value: string): void {
    this.keeper.update({ ...this.workspace, options: { ...this.workspace.options, [key]: value } });
  }

  /** What can be done with the places, codes and fixes that `results` gave. */
  actionsOn(results: Results | undefined): ProblemActions {
    return {
      reveal: (place) => results && this.reveal(place, results),
      fix: (fix) => results && this.fix(fix, results),
      explain: (code) => (this.dialog.value = { kind: 'explanation', code }),
    };
  }

  /** Shows a place, which is given in the text that `results` came from. */
  private reveal(place: Place, results: Results): void {
    const { path } = place;
    const show = (included: { path: string; text: string } | undefined, target: Place) =>
      batch(() => {
        this.included.value = included;
        this.tab.value = path;
        this.target.value = { ...target };
        this.pane.value = 'source';
      });
    const now = this.workspace.files.get(path)?.text;
    if (now !== undefined) {
      show(this.included.value, follow(place, results.program.files.get(path)?.text ?? now, now));
      return;
    }
    results.query('source', place).then(
      (text) => show({ path, text }, place),
      () => (this.notice.value = { text: `${path} is no longer included.` }),
    );
  }

  /** Makes an edit that `results` offered, if the text is still that which it was meant for. */
  private fix({ place, text }: Fix, results: Results): void {
    const now = this.workspace.files.get(place.path)?.text;
    if (now === undefined || now !== results.program.files.get(place.path)?.text) return;
    batch(() => {
      this.edit(place.path, replace(now, [{ ...place, text }]));
      this.tab.value = place.path;
      this.target.value = { ...place, end: place.start };
    });
  }

  private async adopt(added: ReadonlyMap<string, SourceFile>): Promise<void> {
    const { example, files: present } = this.workspace;
    const fresh = example !== undefined || [...present.values()].every(({ text }) => text === '');
    const all = fresh ? added : withFiles(this.workspace, added).files;
    const candidates = [...all].map(([path, { text }]) => ({ path, text, new: added.has(path) }));
    const root = await this.connection.call('chooseRoot', candidates);
    if (root === undefined) return;
    if (fresh) {
      this.open(createWorkspace(root, added, root, this.workspace.view));
      this.keeper.update(this.workspace);
      return;
    }
    const { files } = this.workspace;
    const replaced = [...added]
      .filter(([path, { text }]) => (files.get(path)?.text ?? text) !== text)
      .map(([path]) => path);
    const changed = { ...withFiles(this.workspace, added), root };
    batch(() => {
      if (replaced.length > 0)
        this.overwrite(`Replaced ${replaced.join(', ')}.`, replaced, changed);
      else this.keeper.update(changed);
      this.tab.value = added.has(root) ? root : ([...added.keys()][0] ?? root);
    });
  }

  /** Makes a change that loses the text of `paths`, and offers to bring that back. */
  private overwrite(text: string, paths: string[], changed: Workspace): void {
    const { files, root } = this.workspace;
    const lost = [...files].filter(([path]) => paths.includes(path));
    const run = () => {
      const restored = withFiles(this.workspace, lost);
      this.keeper.update(restored.files.has(root) ? { ...restored, root } : restored);
    };
    this.keeper.update(changed);
    this.notice.value = { text, action: { label: 'Undo', run } };
  }

  private restart(): void {
    this.project.value.close();
    this.project.value = this.newProject();
  }

  private newProject(): Project {
    const retry = () => {
      this.restart();
      this.project.value.evaluate(programOf(this.workspace));
    };
    return new Project(this.connection, (path) =>
      packedHeader(path).catch((error: unknown) => {
        const reason = error instanceof Error ? error.message : 'no reason was given';
        const text = `LLVM's headers could not be loaded: ${reason}.`;
        this.notice.value = { text, action: { label: 'Try again', run: retry } };
        return undefined;
      }),
    );
  }
}
