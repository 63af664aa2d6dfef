// What Undo and Redo do on this page: the steps of the open workspace, and before them its opening.
import { batch, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { History } from '../workspace/history/history';
import { changeBetween, isWork, type Rename, type Step } from '../workspace/history/step';
import { undo } from '../workspace/history/undo';
import type { Keeper } from '../workspace/keeper';
import type { Sources } from '../workspace/sources';
import type { Workspace } from '../workspace/workspace';
import type { Notice } from './overlays';

/** What a timeline needs of the playground. */
interface Page {
  readonly workspace: Workspace;
  readonly keeper: Keeper;
  readonly sources: ReadonlySignal<Sources>;
  readonly notice: Signal<Notice | undefined>;
  update(changed: Workspace): void;
  returnTo(workspace: Workspace, sources: Sources): void;
}

/** How many workspaces that were left can be returned to. Each holds all the files that it has read. */
const MOST_VISITS = 10;

/** The opening of a workspace in the place of another. */
interface Opening extends Omit<Step, 'change'> {
  /** The id of the workspace to which undoing or redoing it leads. */
  leadsTo: string;
}

/** Something that can be undone, or redone. */
export type Entry = Step | Opening;

/** What the page knows of a workspace that it has had open. */
class Visit {
  readonly history;
  /** The opening by which this took the place of another workspace. */
  readonly opening = signal<Opening>();
  /** The opening, of another workspace, that was undone to come back here. */
  readonly undoneOpening = signal<Opening>();
  /** The name under which the editor knows each renamed file, and with that its typing. */
  readonly editorKeys = new Map<string, string>();

  constructor(public sources: Sources) {
    this.history = new History(sources.workspace.id);
  }
}

export class Timeline {
  /** By the ids of their workspaces, the open one last. */
  private readonly visits = new Map<string, Visit>();
  private readonly visit;
  /** The notice that offers to turn steps. */
  private offer: { notice: Notice; steps: readonly Step[] } | undefined;

  constructor(private readonly playground: Page) {
    this.visit = signal(this.visitOf(playground.sources.peek()));
  }

  /** What can be undone, the next first. */
  get undoable(): Entry[] {
    const { history, opening } = this.visit.value;
    return [...history.done.value.toReversed(), ...this.ifReachable(opening.value)];
  }

  /** What can be redone, the next first. */
  get redoable(): Entry[] {
    const { history, undoneOpening } = this.visit.value;
    const entries = [...history.undone.value, ...this.ifReachable(undoneOpening.value)];
    return entries.sort((a, b) => b.at - a.at);
  }

  /** Undoes entries in order, or redoes those that are undone. It stops after an opening. */
  turn(entries: readonly Entry[]): void {
    const { history } = this.visit.peek();
    const remarks: string[] = [];
    const turned: Step[] = [];
    batch(() => {
      for (const entry of entries) {
        if ('leadsTo' in entry) {
          void this.travel(entry);
          break;
        }
        // Another tab may have turned it.
        if (!history.has(entry)) continue;
        const undone = undo(this.playground.workspace, entry.change);
        this.commit(undone.workspace, undone.inverse.rename);
        turned.unshift(history.turn(entry, undone.inverse));
        remarks.push(...undone.remarks);
      }
      const [last] = turned;
      if (!last) return;
      const what = turned.length > 1 ? `${turned.length} steps` : last.label;
      const text = [`${last.isUndone ? 'Undone' : 'Redone'}: ${what}.`, ...remarks].join(' ');
      this.announce(turned, text, remarks.length === 0);
    });
  }

  editorKey(path: string): string {
    return this.visit.peek().editorKeys.get(path) ?? path;
  }

  /** Follows the page to another workspace. With a `label`, that can be undone. */
  enter(sources: Sources, label?: string): void {
    const left = this.visit.peek();
    const visit = this.visitOf(sources);
    if (label !== undefined) {
      const leadsTo = left.sources.workspace.id;
      left.undoneOpening.value = undefined;
      visit.opening.value = { at: Date.now(), label, isUndone: false, leadsTo };
    }
    this.visit.value = visit;
  }

  /** Makes a change as one step. Gives nothing if the change is no work of the user's. */
  perform(label: string, changed: Workspace, rename?: Rename): Step | undefined {
    const { playground } = this;
    const change = changeBetween(playground.workspace, changed, rename);
    if (!isWork(change)) {
      playground.keeper.adjust(changed);
      return undefined;
    }
    return batch(() => {
      this.commit(changed, rename);
      this.visit.peek().undoneOpening.value = undefined;
      return this.visit.peek().history.record(label, change);
    });
  }

  /** Says that steps were done or undone, the latest first, and offers the opposite. */
  announce(steps: readonly Step[], text: string, brief = false): void {
    const action = { label: steps[0]?.isUndone ? 'Redo' : 'Undo', run: () => this.turn(steps) };
    this.offer = { steps, notice: { text, action, brief } };
    this.playground.notice.value = this.offer.notice;
  }

  /** Typing, or the editor's own undo, may have taken back what the notice says was done. */
  noteTyping(): void {
    const { files } = this.playground.workspace;
    const changed = this.offer?.steps.flatMap(({ change }) => change.files) ?? [];
    const isTakenBack = changed.every(({ path, before }) => files.get(path)?.text === before?.text);
    if (changed.length > 0 && isTakenBack) this.withdrawOffer();
  }

  private ifReachable(opening: Opening | undefined): Opening[] {
    return opening && this.visits.has(opening.leadsTo) ? [opening] : [];
  }

  private commit(changed: Workspace, rename: Rename | undefined): void {
    if (rename) {
      const [from, to] = [this.editorKey(rename.from), this.editorKey(rename.to)];
      this.visit.peek().editorKeys.set(rename.to, from).set(rename.from, to);
    }
    this.withdrawOffer();
    const { root, rootFor } = this.playground.workspace;
    // A root that the user chooses ends the search for one, as does removing the file it is for.
    const isSettled =
      rootFor !== undefined &&
      !rename &&
      (changed.root !== root || changed.removed.includes(rootFor));
    this.playground.update(isSettled ? { ...changed, rootFor: undefined } : changed);
    if (isSettled) this.playground.sources.peek().release();
  }

  private withdrawOffer(): void {
    const { notice } = this.playground;
    if (notice.peek() === this.offer?.notice) notice.value = undefined;
    this.offer = undefined;
  }

  /** Goes back to a workspace that was left, to undo or to redo the opening of one. */
  private async travel({ leadsTo, label, isUndone }: Opening): Promise<void> {
    const { playground } = this;
    const [here, there] = [this.visit.peek(), this.visits.get(leadsTo)];
    // Another tab may have changed it since.
    const saved = await playground.keeper.find(leadsTo);
    if (!there || here !== this.visit.peek()) return;
    const left = playground.workspace;
    const turned = { at: Date.now(), label, isUndone: !isUndone, leadsTo: left.id };
    const kept = playground.keeper.isKept(left) ? ` “${left.title}” is in the Gallery.` : '';
    batch(() => {
      playground.returnTo(saved ?? there.sources.workspace, there.sources);
      if (isUndone) here.undoneOpening.value = undefined;
      else there.undoneOpening.value = turned;
      const text = `${isUndone ? 'Redone' : 'Undone'}: ${label}.${kept}`;
      playground.notice.value = { text, brief: true };
    });
  }

  private visitOf(sources: Sources): Visit {
    const { id } = sources.workspace;
    const visit = this.visits.get(id) ?? new Visit(sources);
    visit.sources = sources;
    this.visits.delete(id);
    this.visits.set(id, visit);
    for (const [oldest, { history }] of [...this.visits].slice(0, -MOST_VISITS)) {
      history.close();
      this.visits.delete(oldest);
    }
    return visit;
  }
}
