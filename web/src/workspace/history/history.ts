// The steps of one workspace, in order. They are stored with it, and its other tabs share them.
import { computed, signal } from '@preact/signals';
import { sizeOf, type Change, type Step } from './step';
import { loadSteps, saveSteps } from './store';

const MOST_STEPS = 500;
const MOST_CHARACTERS = 64_000_000;

interface News {
  added: readonly Step[];
  /** The times of steps. */
  dropped: readonly number[];
}

/** The oldest steps, for which there is no room. There always is for the newest. */
function excess(steps: readonly Step[]): Step[] {
  let size = 0;
  return steps.toReversed().filter((step, newer) => {
    size += sizeOf(step.change);
    return newer > 0 && (newer >= MOST_STEPS || size > MOST_CHARACTERS);
  });
}

export class History {
  private readonly steps = signal<readonly Step[]>([]);
  /** The last of these is the next to be undone. */
  readonly done = computed(() => this.steps.value.filter((step) => !step.isUndone));
  /** The last of these is the next to be redone. */
  readonly undone = computed(() => this.steps.value.filter((step) => step.isUndone));
  /** Settles once the stored steps are here. */
  readonly loaded;
  private readonly otherTabs;

  constructor(private readonly id: string) {
    this.otherTabs = new BroadcastChannel(`tdlab.history.${id}`);
    this.otherTabs.onmessage = ({ data }: MessageEvent<News>) => this.take(data);
    this.loaded = loadSteps(id).then(
      (added) => this.take({ added, dropped: [] }),
      () => undefined,
    );
  }

  /** Adds a step. What was undone can no longer be redone. */
  record(label: string, change: Change): Step {
    const step = { at: this.nextTime(), label, isUndone: false, change };
    this.publish(step, [...this.undone.peek(), ...excess([...this.done.peek(), step])]);
    return step;
  }

  /** Notes that a step has been undone, or redone, by `change`. */
  turn(step: Step, change: Change): Step {
    const turned = { at: this.nextTime(), label: step.label, isUndone: !step.isUndone, change };
    this.publish(turned, [step]);
    return turned;
  }

  has(step: Step): boolean {
    return this.steps.peek().some(({ at }) => at === step.at);
  }

  close(): void {
    this.otherTabs.close();
  }

  private nextTime(): number {
    return Math.max(Date.now(), (this.steps.peek().at(-1)?.at ?? 0) + 1);
  }

  private publish(step: Step, dropped: readonly Step[]): void {
    const news = { added: [step], dropped: dropped.map(({ at }) => at) };
    this.take(news);
    this.otherTabs.postMessage(news);
    // Where storage is full or blocked, which the page says, the steps last as long as the page.
    saveSteps(this.id, news.added, news.dropped).catch(() => undefined);
  }

  private take({ added, dropped }: News): void {
    const steps = new Map([...this.steps.peek(), ...added].map((step) => [step.at, step]));
    for (const at of dropped) steps.delete(at);
    this.steps.value = [...steps.values()].sort((a, b) => a.at - b.at);
  }
}
