// Holds the open workspace, and saves it soon after each change and before it is left.
import { signal } from '@preact/signals';
import { database, forget, isSameFile, listed, load, save } from './database';
import type { Change, FileChanges, Listed } from './database';
import { FORMAT, fromDocument } from './document';
import { fromJournal, toJournal, type Saved } from './journal';
import { journal, setJournal, setLastOpen } from './storage';
import { emptyWorkspace, type Workspace } from './workspace';

const SAVE_DELAY_MS = 250;

/** The settings in which two tabs follow each other. Each keeps its own open files and view. */
const SHARED = [
  'title',
  'root',
  'includeDirs',
  'macros',
  'language',
  'options',
  'removed',
  'displaced',
  'headers',
] as const;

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
  /** The file that last took a text which another tab had saved at the same moment. */
  readonly rescued = signal<string>();

  /** Each workspace as this tab last knew it to be in the database. */
  private readonly bases = new Map<string, Workspace>();
  /** What the database does not have yet, or has refused. */
  private readonly unsaved = new Map<string, Saved>();
  private readonly refused = new Set<string>();
  private unreadable = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private queue = Promise.resolve();
  private readonly otherTabs = new BroadcastChannel('tdlab.saved');

  constructor() {
    addEventListener('pagehide', () => this.leave());
    document.addEventListener('visibilitychange', () => this.leave());
    addEventListener('beforeunload', (event) => {
      if (!this.leave()) event.preventDefault();
    });
    this.otherTabs.onmessage = ({ data }: MessageEvent<Change>) => {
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
    if (stored) this.bases.set(id, stored.workspace);
    return stored?.workspace;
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
    this.saving.value = true;
    this.current.value = workspace;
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
      await forget(id).catch(() => undefined);
    });
  }

  private isKept({ id }: Workspace): boolean {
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
      for (const [id, saved] of [...this.unsaved]) await this.write(id, saved);
      this.report();
    });
  }

  private async write(id: string, saved: Saved): Promise<void> {
    const change = await save(saved.workspace, this.bases.get(id), saved.savedAt).catch(() => null);
    if (!change) {
      this.refused.add(id);
      return;
    }
    this.refused.delete(id);
    this.bases.set(id, saved.workspace);
    if (this.unsaved.get(id) === saved) {
      this.unsaved.delete(id);
      setJournal(id, undefined);
    }
    this.otherTabs.postMessage(change);
    const [rescued] = change.rescued;
    if (!rescued) return;
    this.follow({ ...change, settings: undefined, files: [] });
    this.rescued.value = rescued[0];
  }

  private report(): void {
    const { id } = this.current.peek();
    this.atRisk.value = this.refused.has(id);
    this.saving.value = this.unsaved.has(id);
  }

  /** Takes what another tab saved, but for what this one has changed too. */
  private follow({ id, settings, files, rescued }: Change): void {
    const [base, mine] = [this.bases.get(id), this.current.peek()];
    if (!base || mine.id !== id) return;
    const untouched = ([path]: FileChanges[number]) =>
      isSameFile(base.files.get(path), mine.files.get(path));
    const changes = [...files, ...rescued].filter(untouched);
    const theirs = settings && fromDocument(id, settings);
    const keys = SHARED.filter(
      (key) =>
        theirs &&
        mine[key] === base[key] &&
        JSON.stringify(theirs[key]) !== JSON.stringify(mine[key]),
    );
    const taken = Object.fromEntries(keys.map((key) => [key, theirs?.[key]]));
    this.bases.set(id, { ...withChanges(base, changes), ...taken });
    const workspace = { ...withChanges(mine, changes), ...taken };
    if (this.unsaved.has(id)) this.unsaved.set(id, { workspace, savedAt: Date.now() });
    this.current.value = workspace;
  }

  /** The page may be about to go. Returns whether all work is in one store or the other. */
  private leave(): boolean {
    const kept = [...this.unsaved].map(([id, saved]) =>
      setJournal(id, toJournal(saved, this.bases.get(id))),
    );
    void this.flush();
    return kept.every(Boolean);
  }
}
