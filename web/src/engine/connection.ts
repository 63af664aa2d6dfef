// The page's end of the worker, which any number of projects share. Replaces a broken worker.
import { signal } from '@preact/signals';
import type { Functions } from '#wasm';
import type { ProjectEvent, Question, Reply, Request } from './protocol';

/** How long one statement may keep an edit waiting before its worker is given up. */
const PATIENCE_MS = 5000;

type WithoutId<T> = T extends unknown ? Omit<T, 'id'> : never;

export interface Listener {
  handle(event: ProjectEvent): void;
  /** The worker is gone with all it held; `fault` is set if this project's load is to blame. */
  lost(fault: string | undefined): void;
}

/** Rejects a question whose answer was lost through no fault of its own. */
export class Interrupted extends Error {}

interface Pending {
  resolve(value: unknown): void;
  reject(reason: Error): void;
}

const startWorker = () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });

export class Connection {
  /** Whether there is a worker, and it has a module. */
  readonly isReady = signal(false);
  private worker: Worker | undefined;
  /** Requests held until the worker is ready; undefined from then on. */
  private backlog: Request[] | undefined;
  private watchdog: ReturnType<typeof setTimeout> | undefined;
  private nextId = 0;
  private readonly listeners = new Map<number, Listener>();
  private readonly pending = new Map<number, Pending>();

  constructor(private readonly start = startWorker) {}

  /** Registers a project, and returns the number by which requests name it. */
  open(listener: Listener): number {
    this.listeners.set(++this.nextId, listener);
    return this.nextId;
  }

  close(project: number): void {
    this.listeners.delete(project);
    if (this.worker) this.send({ kind: 'close', project });
  }

  /** Starts the worker ahead of the first request. */
  prepare(): void {
    this.worker ??= this.connect();
  }

  send(request: Request): void {
    this.worker ??= this.connect();
    if (this.backlog) {
      this.backlog.push(request);
      return;
    }
    this.worker.postMessage(request);
    if (request.kind === 'load') this.watchdog ??= setTimeout(() => this.abandon(), PATIENCE_MS);
  }

  ask(question: WithoutId<Question>): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.pending.set(++this.nextId, { resolve, reject });
      this.send({ ...question, id: this.nextId });
    });
  }

  /** Calls one of the Wasm functions that need no project. */
  async call<Name extends keyof Functions>(
    name: Name,
    ...args: Parameters<Functions[Name]>
  ): Promise<ReturnType<Functions[Name]>> {
    try {
      return (await this.ask({ kind: 'call', name, args })) as ReturnType<Functions[Name]>;
    } catch (error) {
      if (error instanceof Interrupted) return this.call(name, ...args);
      throw error;
    }
  }

  private connect(): Worker {
    const worker = this.start();
    this.backlog = [];
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
    worker.onerror = () => this.abandon({ message: 'its script could not be loaded' });
    return worker;
  }

  private receive(reply: Reply): void {
    switch (reply.kind) {
      case 'ready': {
        const backlog = this.backlog ?? [];
        this.backlog = undefined;
        for (const request of backlog) this.send(request);
        this.isReady.value = true;
        break;
      }
      case 'accepted':
        this.stopWatching();
        break;
      case 'answer':
        this.pending.get(reply.id)?.resolve(reply.value);
        this.pending.delete(reply.id);
        break;
      case 'again':
        this.pending.get(reply.id)?.reject(new Interrupted());
        this.pending.delete(reply.id);
        break;
      case 'refusal':
        this.pending.get(reply.id)?.reject(new Error(reply.message));
        this.pending.delete(reply.id);
        break;
      case 'trap':
        this.abandon(reply);
        break;
      case 'progress':
      case 'needs':
      case 'done':
        this.listeners.get(reply.project)?.handle(reply);
    }
  }

  private stopWatching(): void {
    clearTimeout(this.watchdog);
    this.watchdog = undefined;
  }

  /** The next request starts a fresh worker. A trap that names no culprit fails everyone. */
  private abandon(trap?: { message: string; id?: number; project?: number }): void {
    this.stopWatching();
    if (this.worker) {
      this.worker.onmessage = this.worker.onerror = null;
      this.worker.terminate();
      this.worker = undefined;
    }
    this.isReady.value = false;
    const general = trap?.id === undefined && trap?.project === undefined;
    const pending = [...this.pending];
    this.pending.clear();
    for (const [id, question] of pending) {
      const blamed = trap && (general || trap.id === id);
      question.reject(blamed ? new Error(trap.message) : new Interrupted());
    }
    for (const [project, listener] of this.listeners) {
      listener.lost(general || trap.project === project ? trap?.message : undefined);
    }
  }
}
