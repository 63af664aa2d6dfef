// One editor's line to core: asks about the newest text, and makes and retraces jumps.
import { isolateHistory } from '@codemirror/commands';
import type { EditorState, Text } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import { signal } from '@preact/signals';
import type { Entry, Place, Problem, Replacement, Requests, Selection } from '#wasm';
import type { Program, Project } from '../../engine/project';
import type { ProblemActions } from '../problem';
import { follow, offsetIn, positionIn } from '../text';

/** One of the editor's commands, for the page's own list of them. */
export interface OfferedCommand {
  title: string;
  key?: string;
  run: () => void;
}

/** What the page around an editor does for it. */
export interface AssistHost {
  /** The project that evaluates the editor's files. */
  project: Project;
  /** Shows a place in the newest text. `text` is that of its file, which may be a library's. */
  show: (place: Place, text: string) => void;
  /** Shows the records that match a query. Without it there are no record counts. */
  showRecords?: (query: string) => void;
  /** Changes several files as one step. Gives the reason if it cannot. */
  replace?: (label: string, old: string, edits: readonly Replacement[]) => string | undefined;
  /** Every path at which an include could find a file. */
  paths?: () => Promise<string[]>;
  /** Is given the editor's commands once they can be run. */
  offer?: (commands: readonly OfferedCommand[]) => void;
  /** Whether there is a bar of buttons under the text. */
  toolbar?: boolean;
  /** Whether the features, which need the full module, wait until the editor is pointed at or focused. */
  waitsForUser?: boolean;
}

/** The editor as it stands. `text` has the file's own line ends. */
export interface Shown {
  host: AssistHost;
  path: string;
  text: string;
  problems: readonly Problem[] | undefined;
  actions: ProblemActions;
}

/** The texts that places were given in, by path, so that later edits can be followed. */
export type Snapshot = (path: string) => string | undefined;

export interface Choice {
  entry: { kind: string } & Pick<Entry, 'label' | 'detail'> &
    Partial<Pick<Entry, 'place' | 'depth'>>;
  run: () => void;
}

/** A list under the text to choose from. */
export interface Menu {
  title: string;
  choices: readonly Choice[];
  /** The one to start at. */
  first?: number;
  /** Further choices for what has been typed. */
  search?: (typed: string) => Promise<Choice[]>;
  /** Whether it stays open after a choice. */
  stays?: boolean;
}

/** The requests that are about a selection, with their further arguments and their answers. */
type Topics = {
  [
    Name in keyof Requests as Parameters<Requests[Name]> extends [Selection, ...unknown[]]
      ? Name
      : never
  ]: Requests[Name] extends (at: Selection, ...rest: infer Rest) => infer Answer
    ? { rest: Rest; answer: Answer }
    : never;
};

const MOST_JUMPS = 100;
const MESSAGE_MS = 3000;
const MS_A_LETTER = 40;

export class Session {
  readonly menu = signal<Menu>();
  /** The name whose new one is being typed, and where it stands in that text. */
  readonly renaming = signal<{ name: string; offset: number; doc: Text }>();
  readonly message = signal('');
  /** The places that jumps left, the latest last. */
  readonly trail = signal<{ place: Place; text: string }[]>([]);
  /** Chooses the next or the previous entry of the open menu. */
  step: (by: number) => void = () => undefined;
  private messageTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly view: EditorView,
    readonly shown: () => Shown,
  ) {}

  /** Asks about a range of the open file. Gives nothing if its text changes before the answer comes. */
  async ask<Topic extends keyof Topics>(
    topic: Topic,
    from = 0,
    to = from,
    ...rest: Topics[Topic]['rest']
  ) {
    const { doc } = this.view.state;
    const answer = await this.askAbout(topic, this.placeOf(this.view.state, from, to), ...rest);
    return this.view.state.doc === doc ? answer : undefined;
  }

  get cursor(): number {
    return this.view.state.selection.main.head;
  }

  /** The first question reads all files, so what nobody has asked for waits for the first results. */
  get hasResults(): boolean {
    return this.shown().host.project.state.peek().latest !== undefined;
  }

  /** A range of the open file without its line numbers, if it has any and stays as it is meanwhile. */
  async withoutLineNumbers(from: number, to: number): Promise<string | undefined> {
    const { doc } = this.view.state;
    const { project } = this.shown().host;
    const asked = project.askNow('withoutLineNumbers', () => [doc.sliceString(from, to)]);
    const text = await asked.catch(() => undefined);
    return this.view.state.doc === doc ? text : undefined;
  }

  snapshot(): Snapshot {
    const { path, text, host } = this.shown();
    const files = host.project.state.peek().latest?.program.files;
    return (other) => (other === path ? text : files?.get(other)?.text);
  }

  /** Shows a place, and remembers the one that is left. */
  async jump(place: Place, snapshot?: Snapshot): Promise<void> {
    const left = { place: this.placeOf(this.view.state, this.cursor), text: this.shown().text };
    this.trail.value = [...this.trail.value.slice(1 - MOST_JUMPS), left];
    await this.show(place, snapshot?.(place.path));
  }

  async back(): Promise<void> {
    const last = this.trail.value.at(-1);
    this.trail.value = this.trail.value.slice(0, -1);
    if (last) await this.show(last.place, last.text);
  }

  /** Makes edits to the open file, as one step of its history. */
  edit(edits: readonly Replacement[]): void {
    const { doc } = this.view.state;
    const changes = edits.map(({ place, text }) => ({
      from: offsetIn(doc, place.start),
      to: offsetIn(doc, place.end),
      insert: text,
    }));
    this.view.dispatch({ changes, annotations: isolateHistory.of('full') });
  }

  say(message: string): void {
    this.message.value = message;
    clearTimeout(this.messageTimer);
    this.messageTimer = setTimeout(
      () => (this.message.value = ''),
      MESSAGE_MS + message.length * MS_A_LETTER,
    );
  }

  closeMenu(): void {
    this.menu.value = undefined;
    this.view.focus();
  }

  private placeOf({ doc }: EditorState, from: number, to = from): Place {
    return { path: this.shown().path, start: positionIn(doc, from), end: positionIn(doc, to) };
  }

  private async show(place: Place, before: string | undefined): Promise<void> {
    const { path, text } = this.shown();
    const now = place.path === path ? text : ((await this.askAbout('text', place)) ?? before);
    if (now === undefined) this.say(`${place.path} is no longer included.`);
    else this.shown().host.show(follow(place, before ?? now, now), now);
  }

  /** The worker may hold an older version, for a view of the last good results; it is sent what it lacks. */
  private async askAbout<Topic extends keyof Topics>(
    topic: Topic,
    place: Place,
    ...rest: Topics[Topic]['rest']
  ): Promise<Topics[Topic]['answer'] | undefined> {
    const { host, path, text } = this.shown();
    const { activity, latest } = host.project.state.peek();
    const drafts = (held: Program) => {
      const newest = activity.kind === 'idle' ? (latest?.program ?? held) : held;
      const texts = new Map([...newest.files].map(([path, file]) => [path, file.text]));
      texts.set(path, text);
      return [...texts].filter(([path, text]) => held.files.get(path)?.text !== text);
    };
    try {
      const args = (held: Program) => [{ place, drafts: drafts(held) }, ...rest];
      return await host.project.askNow(topic, args as never);
    } catch {
      // The worker was replaced. The page says so, and the next question reaches the new one.
      return undefined;
    }
  }
}
