// Holds the open workspace, and saves it soon after each change and before it is left.
import { signal } from '@preact/signals';
import { database, forget, isSameFile, listed, load, reload, save } from './database';
import type { FileChanges, Listed, Written } from './database';
import { FORMAT } from './document';
import { forgetSteps } from './history/store';
import { fromJournal, toJournal, type Saved } from './journal';
import { followingRename, joinFile, withTheirSettings } from './other-tab';
import { keepPlace } from './place';
import { journal, setJournal, setLastOpen } from './storage';
import { emptyWorkspace, type Workspace } from './workspace';

const SAVE_DELAY_MS = 250;

function withChanges(workspace: Workspace, changes: FileChanges): Workspace {
  const files = new Map(workspace.files);
  for (const [path, file] of changes) {
    if (file) files.set(path, file);
    else files.delete(path);
  }
  return { ...workspace, files };
}

export class Keeper {
  readonly current = signal(emptyWorkspace());
  /** Whether storage refused the open workspace. */
  readonly atRisk = signal(false);
  /** Whether the open workspace has changes on their way to storage. */
  readonly saving = signal(false);
  /** Whether the open workspace has been deleted from storage. A change saves it again. */
  readonly isDeleted = signal(false);
  /** The files that last took texts which another tab had saved at the same moment. */
  readonly rescued = signal<readonly string[]>([]);

  /** Each workspace as this tab last knew it to be in the database. */
  private readonly bases = new Map<string, Workspace>();
  /** What the database does not have yet, or has refused. */
  private readonly unsaved = new Map<string, Saved>();
  private readonly refused = new Set<string>();
  private readonly deleted = new Set<string>();
  private unreadable = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private queue = Promise.resolve();
  private readonly otherTabs = new BroadcastChannel('tdlab.written');

  constructor() {
    addEventListener('pagehide', () => this.leave());
    document.addEventListener('visibilitychange', () => this.leave());
    addEventListener('beforeunload', (event) => {
      if (!this.leave()) event.preventDefault();
    });
    this.otherTabs.onmessage = ({ data }: MessageEvent<Written>) => {
      void this.inTurn(() => this.follow(data));
    };
  }

  /** Takes up what earlier pages left in `localStorage`. */
  async recover(): Promise<void> {
    for (const [id, json] of journal()) {
      const stored = await load(id).catch(() => undefined);
      try {
        this.unsaved.set(id, fromJournal(id, json, stored));
        if (stored) this.bases.set(id, stored.workspace);
      } catch {
        this.unreadable++;
      }
    }
    void this.flush();
  }

  /** A saved workspace; undefined if it is gone or cannot be read. */
  async find(id: string): Promise<Workspace | undefined> {
    await this.flush();
    const unsaved = this.unsaved.get(id);
    if (unsaved) return unsaved.workspace;
    const stored = await load(id).catch(() => undefined);
    if (!stored) return undefined;
    this.bases.set(id, stored.workspace);
    this.deleted.delete(id);
    return stored.workspace;
  }

  open(workspace: Workspace): void {
    void this.flush();
    this.current.value = workspace;
    this.report();
    // A link is opened again by its address.
    const { id, example } = workspace;
    if (example ? !example.startsWith('#') : this.isKept(workspace)) setLastOpen(example ?? id);
  }

  /** Records a change. An example becomes the user's own copy, so the original stays as it is. */
  update(changed: Workspace): void {
    const { example, ...own } = changed;
    const title = example ? own.title.replace(/( \(edited\))?$/, ' (edited)') : own.title;
    const workspace = { ...own, title };
    if (!this.isKept(workspace)) setLastOpen(workspace.id);
    this.unsaved.set(workspace.id, { workspace, savedAt: Date.now() });
    this.timer ??= setTimeout(() => void this.flush(), SAVE_DELAY_MS);
    this.deleted.delete(workspace.id);
    this.current.value = workspace;
    this.report();
  }

  /** Records a change that is no work of the user's, such as another tab or view. */
  adjust(changed: Workspace): void {
    if (this.isKept(changed)) this.update(changed);
    else this.current.value = changed;
  }

  showView(view: string): void {
    this.adjust({ ...this.current.peek(), view });
  }

  /** The user's own workspaces, newest first. Those that cannot be read are counted, and kept. */
  async list(): Promise<{ saved: Listed[]; unreadable: number }> {
    await this.flush();
    const all = await database().then(
      (it) => it.getAll('workspaces'),
      () => [],
    );
    const known = all.filter(({ format }) => format <= FORMAT);
    const saved = known.filter(({ id }) => !this.unsaved.has(id));
    for (const { workspace, savedAt } of this.unsaved.values())
      saved.push(listed(workspace, savedAt));
    saved.sort((a, b) => b.savedAt - a.savedAt);
    return { saved, unreadable: this.unreadable + all.length - known.length };
  }

  /** Deletes a workspace other than the open one. */
  discard(id: string): Promise<void> {
    return this.inTurn(async () => {
      for (const each of [this.unsaved, this.bases, this.refused]) each.delete(id);
      setJournal(id, undefined);
      this.deleted.add(id);
      await Promise.allSettled([forget(id), forgetSteps(id)]);
      this.otherTabs.postMessage({ id, hasSettings: false, paths: [] } satisfies Written);
    });
  }

  /** Whether a workspace is in storage, or on its way there. */
  isKept({ id }: Workspace): boolean {
    return this.bases.has(id) || this.unsaved.has(id);
  }

  /** Saves and news from other tabs each assume that `bases` holds still meanwhile. */
  private inTurn(work: () => void | Promise<void>): Promise<void> {
    return (this.queue = this.queue.then(work).catch(reportError));
  }

  private flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    return this.inTurn(async () => {
      for (const id of [...this.unsaved.keys()]) await this.write(id);
      this.report();
    });
  }

  private async write(id: string): Promise<void> {
    const saved = this.unsaved.get(id);
    if (!saved) return;
    const result = await save(saved.workspace, this.bases.get(id), saved.savedAt).catch(() => null);
    if (!result) {
      this.refused.add(id);
      return;
    }
    this.refused.delete(id);
    this.bases.set(id, saved.workspace);
    if (this.unsaved.get(id) === saved) {
      this.unsaved.delete(id);
      setJournal(id, undefined);
    }
    this.otherTabs.postMessage(result.written);
    if (result.isJoined) await this.follow(result.written);
    if (result.rescued.length > 0) this.rescued.value = result.rescued;
  }

  private report(): void {
    const { id } = this.current.peek();
    this.atRisk.value = this.refused.has(id);
    this.saving.value = this.unsaved.has(id);
    this.isDeleted.value = this.deleted.has(id);
  }

  /**
   * Takes what a save wrote into the open workspace. It is read from the database, since a later
   * save may have overtaken the news. A file that clashes with this tab's waits for the next save.
   */
  private async follow(written: Written): Promise<void> {
    const { id } = written;
    if (!this.bases.has(id)) return;
    const theirs = await reload(written);
    const [base, mine] = [this.bases.get(id), this.current.peek()];
    if (!theirs) this.noteDeletion(id);
    if (!theirs || !base || mine.id !== id) return;
    const [known, taken]: [FileChanges, FileChanges] = [[], []];
    for (const [path, file] of theirs.files) {
      const joined = joinFile(base.files.get(path), mine.files.get(path), file);
      if (joined === 'clash') continue;
      known.push([path, file]);
      if (!isSameFile(joined, mine.files.get(path))) taken.push([path, joined]);
    }
    const { settings } = theirs;
    const following = (it: Workspace) => (settings ? withTheirSettings(base, it, settings) : it);
    this.bases.set(id, withChanges(following(base), known));
    let workspace = followingRename(withChanges(following(mine), taken), mine);
    if (settings && mine.files.has(workspace.root) && !workspace.files.has(workspace.root)) {
      workspace = { ...workspace, root: settings.root };
    }
    if (this.unsaved.has(id)) this.unsaved.set(id, { workspace, savedAt: Date.now() });
    this.current.value = workspace;
  }

  /** Work that is on its way to the database saves the workspace again, whole. */
  private noteDeletion(id: string): void {
    this.bases.delete(id);
    if (!this.unsaved.has(id)) this.deleted.add(id);
    this.report();
  }

  /** The page may be about to go. Returns whether all work is in one store or the other. */
  private leave(): boolean {
    keepPlace(this.current.peek());
    const kept = [...this.unsaved].map(([id, saved]) =>
      setJournal(id, toJournal(saved, this.bases.get(id))),
    );
    void this.flush();
    return kept.every(Boolean);
  }
}
