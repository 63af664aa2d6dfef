// The public JavaScript API. docs/api.md describes it.

/** A file's text, or its bytes as they were saved. */
export type Content = string | Uint8Array;

export interface Options {
  /** The file to evaluate. By default the first, or `main.td` for a single text. */
  root?: string;
  /** The folders in which an `include` is sought, after its path as written (`-I`). */
  includeDirs?: readonly string[];
  /** Macros that are defined from the start (`-D`). */
  macros?: readonly string[];
  /** Exactly LLVM 22, which is the default, or with what LLVM's main branch has added since. */
  language?: '22' | 'trunk';
  /** The namespace of the target's SDNodes. By default the target's name and `ISD`. */
  sdnodeNamespace?: string;
  /** Supplies a file that was not given, or gives `undefined` if there is none. */
  read?: (path: string) => Content | undefined | Promise<Content | undefined>;
  /** Ends a long evaluation, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** Lines and columns count from 1, columns in UTF-16 units. The end is exclusive. */
export interface Place {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Note {
  message: string;
  place?: Place;
}

export interface Diagnostic extends Note {
  severity: 'error' | 'warning' | 'note';
  /** A stable name for its kind, such as `unknown-field`. */
  code: string;
  /** The record concerned. */
  record?: string;
  help?: string;
  /** Other places that bear on it. */
  notes: Note[];
  /** The parents, `defm`s, loops and includes that led here, innermost first. */
  trace: Note[];
  /** An edit that mends it: `replacement` takes the place of `place`. */
  fix?: { title: string; place: Place; replacement: string };
}

/**
 * `null` is `?`. A `bit` is 0 or 1, `bits` is an array with the lowest bit first, and an `int` is a
 * `bigint` only if a number cannot hold it.
 */
export type Value =
  | null
  | number
  | bigint
  | string
  | Value[]
  | { kind: 'def'; name: string }
  | { kind: 'dag'; operator: DagArgument; args: DagArgument[] }
  | { kind: 'unresolved'; text: string };

export interface DagArgument {
  value: Value;
  /** Without its `$`. */
  name?: string;
}

/** Plain data, which stays usable after `dispose`. */
export interface Def {
  name: string;
  place?: Place;
  /** All its superclasses, each after its own. */
  classes: string[];
  fields: Record<string, Value>;
}

/** A template argument, a variable or a piece of a name. */
export interface Input {
  name: string;
  value: string;
  /** Prose on where the value is from. */
  source: string;
  place?: Place;
}

/** A piece of source. Its `title` is prose, which may change between releases. */
export interface Statement {
  title: string;
  text: string;
  place?: Place;
  inputs: Input[];
}

export interface Assignment extends Statement {
  /** What it gives, or would have given. */
  value: string;
  /** Whether it is the last word on all of its bits, on some, or on none. */
  fate: 'holds' | 'partly' | 'overridden';
  /** The fields that it reads. */
  reads: { record: string; field: string; value: string }[];
}

/** Its values are printed for people to read, and long ones are shortened. */
export interface FieldExplanation {
  type: string;
  value: string;
  /** In the order in which they took effect. */
  steps: Assignment[];
  /** For `bits`, from the highest down. `step` is the index of the assignment that set the range. */
  bits: { high: number; low: number; label: string; step?: number }[];
}

export interface DefExplanation {
  /** The pieces of its name, if that was pasted together. */
  name: Input[];
  /** The `defm`s, loops and `def` that made it, outermost first. */
  statements: Statement[];
  parents: Statement[];
}

/** `text` is there exactly if `ok` is true. */
export type Generated =
  | { ok: true; text: string; diagnostics: Diagnostic[] }
  | { ok: false; text?: undefined; diagnostics: Diagnostic[] };

export interface Evaluation {
  /** Whether there was no error. After one, the records that it did not touch can still be read. */
  readonly ok: boolean;
  /** The errors, warnings and `dump` output of evaluation, in order. */
  readonly diagnostics: Diagnostic[];
  /** The names of the defs that match a query, or of all, in order of creation. */
  names(query?: string): string[];
  /** The defs that match a query, or all, in order of creation. */
  defs(query?: string): Def[];
  def(name: string): Def | undefined;
  /** What `tdlab check` reports: `diagnostics`, then the findings of every check. */
  check(): Diagnostic[];
  /** How a field got its value. Throws if there is no such def or field. */
  why(def: string, field: string): FieldExplanation;
  /** How a def came to be. Throws if there is none. */
  why(def: string): DefExplanation;
  /** What an action of `llvm-tblgen` or `clang-tblgen` writes, such as `dump-json`. */
  generate(action: string): Generated;
  /** Frees the records now, and not when the garbage collector gets to them. */
  dispose(): void;
}

/** Evaluates one text, or files by their paths. An error in the TableGen is part of the result. */
export function evaluate(
  source: string | Readonly<Record<string, Content>>,
  options?: Options,
): Promise<Evaluation>;

/** Evaluates a file on disk, and reads its includes from there too. Only in Node. */
export function evaluateFile(
  path: string,
  options?: Omit<Options, 'root' | 'read'>,
): Promise<Evaluation>;
