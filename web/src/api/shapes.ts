// The shapes that the API promises. Each is a choice of keys from the schema, in the API's spelling.
import type * as schema from '#schema';

/** Lines and columns count from 1, columns in UTF-16 units. The end is exclusive. */
export interface Place {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** The paths of the files that begin with a byte-order mark. */
export type Marked = ReadonlySet<string>;

type Spelt<T, Key extends keyof T> = Key extends 'value' ? string : Published<NonNullable<T[Key]>>;

/** A type of the schema with the API's places, with values as text, and with no key for what is absent. */
export type Published<T> = T extends schema.Place
  ? Place
  : T extends (infer Item)[]
    ? Published<Item>[]
    : T extends object
      ? { [Key in keyof T as undefined extends T[Key] ? never : Key]: Spelt<T, Key> } & {
          [Key in keyof T as undefined extends T[Key] ? Key : never]?: Spelt<T, Key>;
        }
      : T;

/** The module's columns leave a mark out, but it is the first unit of the caller's text. */
function placeOf({ path, start, end }: schema.Place, marked: Marked): Place {
  const columnOf = ({ line, column }: schema.Position) =>
    column + (line === 0 && marked.has(path) ? 2 : 1);
  return {
    file: path,
    line: start.line + 1,
    column: columnOf(start),
    endLine: end.line + 1,
    endColumn: columnOf(end),
  };
}

/** The API names a def that a class call made as LLVM does. */
const textOf = (pieces: schema.Shown) =>
  pieces.map((piece) => (typeof piece === 'string' ? piece : piece.text)).join('');

export function publish<T>(answer: T, marked: Marked): Published<T> {
  const respell = (part: unknown, key?: string): unknown => {
    if (key === 'place') return placeOf(part as schema.Place, marked);
    if (key === 'also') return (part as schema.Place[]).map((it) => placeOf(it, marked));
    if (Array.isArray(part)) {
      return key === 'value' ? textOf(part as schema.Shown) : part.map((it) => respell(it));
    }
    if (typeof part !== 'object' || part === null) return part;
    const present = Object.entries(part).filter(([, it]) => it !== undefined && it !== null);
    return Object.fromEntries(present.map(([key, it]) => [key, respell(it, key)]));
  };
  return respell(answer) as Published<T>;
}

function pick<T extends object, Key extends keyof T>(whole: T, ...keys: Key[]): Pick<T, Key> {
  const present = keys.filter((key) => key in whole);
  return Object.fromEntries(present.map((key) => [key, whole[key]])) as Pick<T, Key>;
}

export function diagnostic({ fix, ...problem }: Published<schema.Problem>) {
  return {
    ...pick(problem, 'severity', 'code', 'message', 'place', 'record', 'help', 'notes', 'trace'),
    ...(fix && { fix: { ...pick(fix, 'title', 'place', 'also'), replacement: fix.text } }),
  };
}

function assignment(step: Published<schema.WhyStep>) {
  const reads = step.reads.map(({ kind, record, field, value }) => ({
    record: kind === 'class' ? `class ${record}` : record,
    field,
    value,
  }));
  return { ...pick(step, 'title', 'text', 'place', 'inputs', 'value', 'fate'), reads };
}

export function fieldExplanation(field: Published<schema.WhyField>) {
  return {
    ...pick(field, 'type', 'value'),
    steps: field.steps.map(assignment),
    bits: field.ranges.map((range) => pick(range, 'high', 'low', 'label', 'step')),
  };
}

export function defExplanation(origin: Published<schema.WhyOrigin>) {
  return pick(origin, 'name', 'statements', 'parents');
}

export function def({ fields, ...rest }: schema.DefValues, marked: Marked) {
  return { ...publish(rest, marked), fields: Object.fromEntries(fields) };
}

export function intrinsic(
  explanation: Published<schema.MveExplanation>,
  excerpts: Published<schema.MveExcerpt>[],
) {
  const { name, problems, function: known } = explanation;
  const ir = known?.ir;
  return {
    name,
    diagnostics: problems.map(diagnostic),
    excerpts,
    ...(known && pick(known, 'prototype', 'polymorphicName', 'dag', 'noIr')),
    ...(ir && { ir: { ...pick(ir, 'call', 'lines'), test: `${ir.testOpening}\n${ir.test}` } }),
  };
}

/** An MVE or CDE intrinsic, with its LLVM IR and its lines in the generated files. */
export type Intrinsic = ReturnType<typeof intrinsic>;
/** What a record makes. Its `kind` tells which keys it has. */
export type Card = Published<schema.Card>;
export type Note = Published<schema.Remark>;
export type Diagnostic = ReturnType<typeof diagnostic>;
/** Plain data, which stays usable after `dispose`. */
export type Def = ReturnType<typeof def>;
export type Class = Published<schema.ClassValues>;
/** A template argument, a variable or a piece of a name. */
export type Input = Published<schema.WhyFact>;
/** A piece of source. Its `title` is prose, which may change between releases. */
export type Statement = Published<schema.WhyStatement>;
export type Assignment = ReturnType<typeof assignment>;
/** Its values are printed for people to read, and long ones are shortened. */
export type FieldExplanation = ReturnType<typeof fieldExplanation>;
export type DefExplanation = ReturnType<typeof defExplanation>;
/** An entry of the selector's table. Its `source` and `result` are printed for people to read. */
export type Pattern = Published<schema.PatternEntry>;
export type PatternTypes = Published<schema.PatternDrawing>;
/** Its `conditions` are prose, which may change between releases. */
export type Candidate = Published<schema.PatternCandidate>;
/** The processor, features and so on for which words are decoded and encoded. */
export type Machine = schema.MachineChoice;
/** It has either a `record` or a `problem`, which is prose. */
export type Decoded = Published<schema.Decoded>;
export type OpcodeMap = schema.OpcodeMap;
export type OpcodeMapQuery = schema.OpcodeMapQuery;
export type Encoded = Published<schema.Encoded>;
