// The messages between the page and the worker, typed from the schema of the protocol.
import type { Functions, Problem, Progress, Requests, Settings, Summary } from '#wasm';

/** The requests that drive an evaluation, which only the worker makes. */
type Control =
  | 'configure'
  | 'setOption'
  | 'setFile'
  | 'supply'
  | 'needsAhead'
  | 'run'
  | 'check'
  | 'summary'
  | 'earlyFindings';

/** Every other request is a question about the results. */
export type Queries = Omit<Requests, Control>;

/** Bytes are a file as it was saved; core decodes them. */
export type Content = string | Uint8Array;

export type Request =
  | {
      kind: 'load';
      project: number;
      /** Comes back in `progress` and `done`, to tell this load from those that it cancels. */
      load: number;
      /** Present when they differ from the last load's. */
      settings?: Settings;
      /** The files that differ from the last load's; no content means removed. */
      changes: [path: string, content: Content | undefined][];
    }
  | { kind: 'supply'; project: number; files: [path: string, content: Content | undefined][] }
  | { kind: 'query'; project: number; id: number; name: keyof Queries; args: unknown[] }
  | { kind: 'call'; id: number; name: keyof Functions; args: unknown[] }
  | { kind: 'close'; project: number };

export type Question = Request & { kind: 'query' | 'call' };

export interface Effort {
  /** Top-level statements evaluated, not counting those that a checkpoint spared. */
  statements: number;
  milliseconds: number;
  /** How many of those went on the checks, after the last record was made. */
  checkMilliseconds: number;
  /** The size of the Wasm instance's memory, which all projects share. */
  bytes: number;
}

export type ProjectEvent = { project: number } &
  /** `early` are the findings so far on the text that was edited. */
  (
    | { kind: 'progress'; load: number; progress: Progress; early: Problem[] }
    | { kind: 'needs'; paths: string[] }
    /** If it `isUnchecked`, another follows for the same load once the full module has run the checks. */
    | { kind: 'done'; load: number; summary: Summary; effort: Effort; isUnchecked: boolean }
  );

export type Reply =
  | ProjectEvent
  | { kind: 'ready' }
  /** Sent on taking up a load, which shows that no statement holds the worker. */
  | { kind: 'accepted' }
  | { kind: 'answer'; id: number; value: unknown }
  /** The text changed while the question waited for the full module. */
  | { kind: 'again'; id: number }
  | { kind: 'refusal'; id: number; message: string }
  /** The instance is unusable. `id` is the question that broke it, else `project` the evaluation. */
  | { kind: 'trap'; message: string; id?: number; project?: number };
