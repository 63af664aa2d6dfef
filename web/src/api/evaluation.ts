// A finished evaluation, whose records stay in the module's memory until they are asked for.
import type { Declared, Problem } from '#schema';
import type { Engine } from '#wasm';
import { hasMark } from '../workspace/encoding';
import { isTemplate } from '../workspace/paths';
import { LiveDefs, type LiveDef } from './records.js';
import { selectionOfDef } from '../engine/query';
import * as shapes from './shapes.js';
import type {
  Candidate,
  Card,
  Class,
  Decoded,
  Def,
  DefExplanation,
  Diagnostic,
  Encoded,
  FieldExplanation,
  Intrinsic,
  Machine,
  OpcodeMap,
  OpcodeMapQuery,
  Marked,
  Pattern,
  PatternTypes,
} from './shapes.js';

/** `text` is there exactly if `ok` is true. */
export type Generated =
  | { ok: true; text: string; diagnostics: Diagnostic[] }
  | { ok: false; text?: undefined; diagnostics: Diagnostic[] };

/** A file's text, or its bytes as they were saved. */
export type Content = string | Uint8Array;

/** A generator's own finding. `text` is as the command would print it, with the line of source. */
export type Reported = Diagnostic & { text: string };

/** The name of a template that is given as one text. */
const LONE_TEMPLATE = 'template.jinja';

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export class Evaluation {
  /** Whether there was no error. After one, the records that it did not touch can still be read. */
  readonly ok: boolean;
  /** The errors, warnings and `dump` output of evaluation, in order. */
  readonly diagnostics: Diagnostic[];
  #held: Engine | undefined;
  readonly #marked: Marked;
  readonly #live = new LiveDefs(() => this.#engine);

  /** @internal */
  constructor(engine: Engine, marked: Marked) {
    this.#held = engine;
    this.#marked = marked;
    this.diagnostics = this.#diagnostics(engine.ask('diagnostics'));
    this.ok = this.diagnostics.every(({ severity }) => severity !== 'error');
  }

  get #engine(): Engine {
    if (!this.#held) throw new Error('this evaluation has been disposed of');
    return this.#held;
  }

  #diagnostics(problems: Problem[]): Diagnostic[] {
    return shapes.publish(problems, this.#marked).map(shapes.diagnostic);
  }

  /** The names of the defs that match a query, or of all, in order of creation. */
  names(query = ''): string[] {
    return this.#engine.ask('defNames', text(query, 'a query'));
  }

  /** The defs that match a query, or all, in order of creation. Naming the `fields` to read is much faster. */
  defs(query = '', { fields }: { fields?: readonly string[] } = {}): Def[] {
    if (fields === undefined) return this.names(query).flatMap((name) => this.def(name) ?? []);
    if (!Array.isArray(fields)) throw new TypeError('`fields` must be an array of names');
    const names = fields.map((field) => text(field, "a field's name"));
    const found = this.#engine.askWithNulls('chosenValues', text(query, 'a query'), names);
    return found.map((def) => shapes.def(def, this.#marked));
  }

  def(name: string): Def | undefined {
    const found = this.#engine.askWithNulls('defValues', text(name, "a def's name"));
    return found ? shapes.def(found, this.#marked) : undefined;
  }

  /** The defs that match a query, or all, as a template sees them, and in LLVM's order of names. */
  records(query = ''): LiveDef[] {
    return this.#engine.ask('modelDefs', text(query, 'a query')).map((it) => this.#live.get(it));
  }

  /** One def as a template sees it. Throws if there is none. */
  record(name: string): LiveDef {
    // This throws for a name that no def has.
    this.#engine.ask('modelHas', text(name, "a def's name"), '');
    return this.#live.get(name);
  }

  /** The names and types of a def's fields, in order of declaration. */
  fields(def: LiveDef | string): Declared[] {
    return this.#engine.ask('modelFields', nameOf(def));
  }

  /** Whether a def derives from a class. Throws if there is no such class. */
  isA(def: LiveDef | string, className: string): boolean {
    return this.#engine.ask('modelIsA', nameOf(def), text(className, "a class's name"));
  }

  /** The classes that match a query, or all, in order of declaration. */
  classes(query = ''): Class[] {
    return shapes.publish(this.#engine.ask('modelClasses', text(query, 'a query')), this.#marked);
  }

  /** An error of your own, placed where a def's field gets its value, or else at the def. */
  error(message: string, def: LiveDef | string, field?: string): Reported {
    return this.#report(true, message, def, field);
  }

  /** The same as a warning. */
  warning(message: string, def: LiveDef | string, field?: string): Reported {
    return this.#report(false, message, def, field);
  }

  #report(isError: boolean, message: string, def: LiveDef | string, field?: string): Reported {
    const given = [text(message, 'a message'), nameOf(def), field] as const;
    const reported = this.#engine.ask('modelReport', isError, ...given);
    const diagnostic = shapes.diagnostic(shapes.publish(reported.problem, this.#marked));
    return { ...diagnostic, text: reported.text };
  }

  /** What a template writes. Of several by their paths, the first is run, and the others are its parts. */
  render(template: string | Readonly<Record<string, Content>>): Generated {
    const given = typeof template === 'string' ? { [LONE_TEMPLATE]: template } : template;
    const files = Object.entries(given).map(([path, it]) => [path, bytesOf(it, path)] as const);
    const attached: string[] = [];
    try {
      for (const [path, bytes] of files) {
        this.#engine.ask('setTemplate', path, bytes);
        attached.push(path);
      }
      const marked = files.flatMap(([path, bytes]) => (hasMark(bytes) ? path : []));
      return this.#run(text(attached[0], 'a template'), new Set([...this.#marked, ...marked]));
    } finally {
      for (const path of attached) this.#engine.ask('setTemplate', path, undefined);
    }
  }

  #run(path: string, marked: Marked): Generated {
    const { text, problems } = this.#engine.ask('render', path);
    const diagnostics = shapes.publish(problems, marked).map(shapes.diagnostic);
    return text === undefined ? { ok: false, diagnostics } : { ok: true, text, diagnostics };
  }

  /** What `tdlab check` reports: `diagnostics`, then the findings of every check. */
  check(): Diagnostic[] {
    return [...this.diagnostics, ...this.#diagnostics(this.#engine.ask('findings'))];
  }

  /** How a field got its value. Throws if there is no such def or field. */
  why(def: string, field: string): FieldExplanation;
  /** How a def came to be. Throws if there is none. */
  why(def: string): DefExplanation;
  why(def: string, field?: string): DefExplanation | FieldExplanation {
    const rest = field === undefined ? '' : `.${text(field, "a field's name")}`;
    const answer = this.#engine.ask('why', selectionOfDef(text(def, "a def's name")) + rest);
    const why = shapes.publish(answer, this.#marked);
    if (field !== undefined && why.field) return shapes.fieldExplanation(why.field);
    if (field === undefined && why.origin) return shapes.defExplanation(why.origin);
    throw new Error(`there is no def \`${def}\``);
  }

  /** The card of an instruction, a register, a register class or an MLIR definition. Throws for any other def. */
  show(def: string): Card {
    return shapes.publish(this.#engine.ask('show', text(def, "a def's name")), this.#marked);
  }

  /** An MVE or CDE intrinsic, by its full name. Throws if there is none. */
  intrinsic(name: string): Intrinsic {
    const found = this.#engine.ask('mveIntrinsic', text(name, "an intrinsic's name"));
    const excerpts = this.#engine.ask('mveExcerpts', found.name);
    return shapes.intrinsic(
      shapes.publish(found, this.#marked),
      shapes.publish(excerpts, this.#marked),
    );
  }

  /** What an action of `llvm-tblgen` or `clang-tblgen` writes, such as `dump-json`; or a template among the files. */
  generate(action: string): Generated {
    if (isTemplate(text(action, 'an action'))) return this.#run(action, this.#marked);
    const name = action.replace(/^--?/, '');
    const { output, problems } = this.#engine.ask('generate', name);
    const diagnostics = this.#diagnostics(problems);
    if (!output) return { ok: false, diagnostics };
    return { ok: true, text: decoder.decode(output), diagnostics };
  }

  /** The selection patterns, in the order in which they are tried; or only those that concern a def. */
  patterns(name = ''): Pattern[] {
    const entries = this.#engine.ask('patternList', text(name, "a def's name"));
    return shapes.publish(entries, this.#marked);
  }

  /** A def's pattern as trees, with each node's types and the reasons for them. */
  patternTypes(def: string): PatternTypes | undefined {
    const page = this.#engine.ask('pattern', text(def, "a def's name"));
    const drawing = page?.record === def ? page.drawing : undefined;
    return drawing ? shapes.publish(drawing, this.#marked) : undefined;
  }

  /** The patterns that could select a DAG, in order. Throws if the DAG is malformed. */
  match(dag: string): Candidate[] {
    return shapes.publish(this.#engine.ask('patternCandidates', text(dag, 'a DAG')), this.#marked);
  }

  /** The instruction, operands and assembly of a word in hex, or of each of several. */
  decode(word: string, machine?: Machine): Decoded;
  decode(words: readonly string[], machine?: Machine): Decoded[];
  decode(
    words: string | readonly string[],
    machine: Machine = {},
  ): Decoded | Decoded[] | undefined {
    const answers = this.#engine.ask('decode', texts(words, 'a word'), machine);
    const published = shapes.publish(answers, this.#marked);
    return Array.isArray(words) ? published : published[0];
  }

  /** The word and the bytes of a line of assembly, or of each of several. */
  encode(line: string, machine?: Machine): Encoded;
  encode(lines: readonly string[], machine?: Machine): Encoded[];
  encode(
    lines: string | readonly string[],
    machine: Machine = {},
  ): Encoded | Encoded[] | undefined {
    const answers = this.#engine.ask('encode', texts(lines, 'a line'), machine);
    const published = shapes.publish(answers, this.#marked);
    return Array.isArray(lines) ? published : published[0];
  }

  /** Which values of some bits of an instruction are taken, and which are free. */
  opcodeMap(query: OpcodeMapQuery = {}): OpcodeMap {
    return this.#engine.ask('opcodeMap', query);
  }

  /** An instruction as a test for `llvm-mc`. Throws if it has no encoding or no assembly. */
  mcTest(def: string, { triple = '', ...machine }: Machine & { triple?: string } = {}): string {
    return this.#engine.ask('mcTest', text(def, "a def's name"), text(triple, 'a triple'), machine);
  }

  /** Frees the records now, and not when the garbage collector gets to them. */
  dispose(): void {
    this.#held?.free();
    this.#held = undefined;
  }
}

function texts(given: unknown, what: string): string[] {
  return (Array.isArray(given) ? given : [given]).map((it) => text(it, what));
}

/** @internal */
export function text(given: unknown, what: string): string {
  if (typeof given !== 'string') throw new TypeError(`${what} must be a string`);
  return given;
}

const nameOf = (def: LiveDef | string | undefined) =>
  text(typeof def === 'object' ? def.NAME : def, "a def's name");

/** @internal */
export function bytesOf(content: unknown, path: string): Uint8Array {
  if (typeof content === 'string') return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) {
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  }
  throw new TypeError(`the content of ${path} must be a string or a Uint8Array`);
}
