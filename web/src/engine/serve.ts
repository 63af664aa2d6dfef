// What a worker does: holds the Wasm instance, and shares its time among projects and their messages.
import { Evaluation, type Host } from './evaluation';
import type { Module } from './modules';
import type { Question, Reply, Request } from './protocol';

export interface Plan {
  first: Promise<Module>;
  /** Called at most once, and only if the first module is the small one. */
  full: () => Promise<Module>;
  /** Otherwise the full module is fetched only for a check or a question that needs it. */
  alwaysWantsFull: boolean;
}

type Untyped = (name: string, ...args: unknown[]) => unknown;

const post = (reply: Reply) => self.postMessage(reply);
const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
const giveUp = (error: unknown) =>
  post({ kind: 'trap', message: `its module could not be loaded (${messageOf(error)})` });

class Server implements Host {
  readonly post = post;
  private readonly evaluations = new Map<number, Evaluation>();
  /** The questions that wait for the full module, or for it to catch up. */
  private held: Question[] = [];
  // Slices are posted messages, which wait their turn behind the page's and which, unlike timers,
  // are not delayed.
  private readonly turns = new MessageChannel();
  private isTurnPending = false;
  private hasAskedForFull = false;
  private isTrapped = false;

  constructor(
    public module: Module,
    readonly plan: Plan,
  ) {
    this.turns.port1.onmessage = () => {
      this.isTurnPending = false;
      this.takeTurn();
    };
  }

  receive(request: Request): void {
    const culprit = 'id' in request ? { id: request.id } : { project: request.project };
    this.guard(culprit, () => this.handle(request));
    this.scheduleTurn();
  }

  fetchFull(): void {
    if (this.module.isFull || this.hasAskedForFull) return;
    this.hasAskedForFull = true;
    this.plan.full().then((module) => {
      this.module = module;
      this.takeTurn();
    }, giveUp);
  }

  private guard(culprit: { id?: number; project?: number }, work: () => void): void {
    if (this.isTrapped) return;
    try {
      work();
    } catch (error) {
      // Rust's `Err` arrives as a plain Error. A panic or an exhausted stack has a name of its own.
      if (culprit.id !== undefined && error instanceof Error && error.name === 'Error') {
        post({ kind: 'refusal', id: culprit.id, message: error.message });
      } else {
        this.isTrapped = true;
        post({ kind: 'trap', message: messageOf(error), ...culprit });
      }
    }
  }

  private scheduleTurn(): void {
    const hasWork = [...this.evaluations.values()].some((each) => each.hasWork);
    if (this.isTurnPending || this.isTrapped || !hasWork) return;
    this.isTurnPending = true;
    this.turns.port2.postMessage(null);
  }

  private takeTurn(): void {
    for (const [project, evaluation] of this.evaluations) {
      if (evaluation.hasWork) this.guard({ project }, () => evaluation.runSlice());
    }
    for (const question of this.held.splice(0)) this.receive(question);
    this.scheduleTurn();
  }

  private handle(request: Request): void {
    if (request.kind === 'call' || request.kind === 'query') {
      this.answer(request);
      return;
    }
    const { project } = request;
    let evaluation = this.evaluations.get(project);
    switch (request.kind) {
      case 'load':
        post({ kind: 'accepted' });
        this.handBack(project);
        if (!evaluation && request.settings) {
          evaluation = new Evaluation(project, request.settings, this);
          this.evaluations.set(project, evaluation);
        }
        evaluation?.edit(request);
        break;
      case 'supply':
        evaluation?.supply(request.files);
        break;
      case 'close':
        this.handBack(project);
        this.evaluations.delete(project);
        evaluation?.close();
    }
  }

  private answer(question: Question): void {
    const ask = this.answererOf(question);
    if (ask) post({ kind: 'answer', id: question.id, value: ask(question.name, ...question.args) });
    else this.held.push(question);
  }

  /** Gives nothing if the question has to wait. */
  private answererOf(question: Question): Untyped | undefined {
    if (question.kind === 'call') {
      const { isFull, isRequest, call } = this.module;
      if (isFull || isRequest(question.name)) return call as Untyped;
      this.fetchFull();
      return undefined;
    }
    const evaluation = this.evaluations.get(question.project);
    if (!evaluation) throw new Error('the project is closed');
    const engine = evaluation.engineFor(question.name);
    return engine && (engine.ask.bind(engine) as Untyped);
  }

  /** A project's waiting questions were about the text that is now going, so the page must decide anew. */
  private handBack(project: number): void {
    const isStale = (question: Question) =>
      question.kind === 'query' && question.project === project;
    for (const { id } of this.held.filter(isStale)) post({ kind: 'again', id });
    this.held = this.held.filter((question) => !isStale(question));
  }
}

export function serve(plan: Plan): void {
  plan.first.then((module) => {
    const server = new Server(module, plan);
    self.onmessage = ({ data }: MessageEvent<Request>) => server.receive(data);
    post({ kind: 'ready' });
  }, giveUp);
}
