// The worker: holds the Wasm instance, and shares its time among projects and their messages.
import init, * as functions from '#wasm';
import { EARLY_METHODS } from './early';
import { Evaluation } from './evaluation';
import type { ProjectEvent, Reply, Request } from './protocol';
import { isWhole, whenWhole } from './rest';

const evaluations = new Map<number, Evaluation>();
const post = (reply: Reply) => self.postMessage(reply);
const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

// Slices are posted messages, which wait their turn behind the page's and which, unlike timers,
// are not delayed.
const turns = new MessageChannel();
let turnPending = false;
let trapped = false;

function guard(culprit: { id?: number; project?: number }, work: () => void): void {
  if (trapped) return;
  try {
    work();
  } catch (error) {
    // Rust's `Err` arrives as a plain Error. A panic or an exhausted stack has a name of its own.
    if (culprit.id !== undefined && error instanceof Error && error.name === 'Error') {
      post({ kind: 'refusal', id: culprit.id, message: error.message });
    } else {
      trapped = true;
      post({ kind: 'trap', message: messageOf(error), ...culprit });
    }
  }
}

function scheduleTurn(): void {
  if (turnPending || trapped || ![...evaluations.values()].some((each) => each.runnable)) return;
  turnPending = true;
  turns.port2.postMessage(null);
}

turns.port1.onmessage = () => {
  turnPending = false;
  for (const [project, evaluation] of evaluations) {
    if (evaluation.runnable) guard({ project }, () => evaluation.runSlice());
  }
  scheduleTurn();
};

function onceWhole(work: () => void): void {
  whenWhole().then(work, (error: unknown) => post({ kind: 'trap', message: messageOf(error) }));
}

/** The rest of the module is asked for once there are records to show, so that it does not delay them. */
function report(event: ProjectEvent): void {
  post(event);
  if (event.kind !== 'progress' || isWhole()) return;
  onceWhole(() => {
    evaluations.get(event.project)?.resume();
    scheduleTurn();
  });
}

function answer(id: number, target: object | undefined, name: string, args: unknown[]): void {
  if (!target) throw new Error('the project is closed');
  const method = Reflect.get(target, name) as (...args: unknown[]) => unknown;
  post({ kind: 'answer', id, value: method.apply(target, args) });
}

function handle(request: Request, memory: WebAssembly.Memory): void {
  if ('id' in request && !isWhole() && !EARLY_METHODS.includes(request.name)) {
    // The text may have changed by then, so the page must choose the time to ask.
    onceWhole(() => post({ kind: 'again', id: request.id }));
    return;
  }
  if (request.kind === 'call') {
    answer(request.id, functions, request.name, request.args);
    return;
  }
  const { project } = request;
  let evaluation = evaluations.get(project);
  switch (request.kind) {
    case 'load':
      post({ kind: 'accepted' });
      if (!evaluation && request.settings) {
        evaluation = new Evaluation(project, request.settings, memory, report);
        evaluations.set(project, evaluation);
      }
      evaluation?.edit(request);
      break;
    case 'supply':
      evaluation?.supply(request.path, request.text);
      break;
    case 'query':
      answer(request.id, evaluation?.engine, request.name, request.args);
      break;
    case 'close':
      evaluations.delete(project);
      evaluation?.engine.free();
  }
}

init().then(
  ({ memory }) => {
    self.onmessage = ({ data: request }: MessageEvent<Request>) => {
      const culprit = 'id' in request ? { id: request.id } : { project: request.project };
      guard(culprit, () => handle(request, memory));
      scheduleTurn();
    };
    post({ kind: 'ready' });
  },
  (error: unknown) => post({ kind: 'trap', message: messageOf(error) }),
);
