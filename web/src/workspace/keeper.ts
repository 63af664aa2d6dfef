// Holds the open workspace, and saves it soon after each change and before it is left.
import { signal } from '@preact/signals';
import {
  forget,
  onSavedElsewhere,
  save,
  savedWorkspaces,
  setPreference,
  type Saved,
} from './storage';
import type { Workspace } from './workspace';

const SAVE_DELAY_MS = 250;

export class Keeper {
  readonly current;
  /** Whether storage refused the open workspace. */
  readonly atRisk = signal(false);
  /** What storage refused, kept so that it can be opened again while this page lasts. */
  private readonly refused = new Map<string, Saved>();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(first: Workspace) {
    this.current = signal(first);
    addEventListener('pagehide', () => this.flush());
    document.addEventListener('visibilitychange', () => this.flush());
    addEventListener('beforeunload', (event) => {
      this.flush();
      if (this.refused.size > 0) event.preventDefault();
    });
    // Two tabs on one workspace follow each other, so neither saves over the other's edits.
    onSavedElsewhere((theirs) => {
      const { id, view } = this.current.peek();
      if (theirs.id !== id || this.timer !== undefined || this.refused.has(id)) return;
      this.current.value = { ...theirs, view };
    });
  }

  open(workspace: Workspace): void {
    this.flush();
    this.current.value = workspace;
    this.atRisk.value = this.refused.has(workspace.id);
    setPreference('open', workspace.example ?? workspace.id);
  }

  /** Records a change. An example becomes the user's own copy, so the original stays as it is. */
  update(changed: Workspace): void {
    const { example, ...own } = changed;
    this.current.value = example ? { ...own, title: `${own.title} (edited)` } : own;
    this.timer ??= setTimeout(() => this.flush(), SAVE_DELAY_MS);
  }

  showView(view: string): void {
    const workspace = { ...this.current.peek(), view };
    if (workspace.example) this.current.value = workspace;
    else this.update(workspace);
  }

  /** The user's own workspaces, newest first. */
  list(): { saved: Saved[]; unreadable: number } {
    this.flush();
    const { saved, unreadable } = savedWorkspaces();
    const stored = saved.filter(({ workspace }) => !this.refused.has(workspace.id));
    return { saved: [...this.refused.values(), ...stored], unreadable };
  }

  /** Deletes a workspace other than the open one. */
  discard(id: string): void {
    this.refused.delete(id);
    forget(id);
  }

  private flush(): void {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    const workspace = this.current.peek();
    if (save(workspace)) {
      this.refused.delete(workspace.id);
      setPreference('open', workspace.id);
    } else {
      this.refused.set(workspace.id, { workspace, savedAt: Date.now() });
    }
    this.atRisk.value = this.refused.has(workspace.id);
  }
}
