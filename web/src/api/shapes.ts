// Gives the module's answers the shapes that the API promises, which do not change when those do.
import type * as wasm from '#wasm';
import type { DagArgument, Diagnostic, Note, Place, Value } from './tdlab';

/** The paths of the files that begin with a byte-order mark. */
export type Marked = ReadonlySet<string>;

/** The module's columns leave a mark out, but it is the first unit of the caller's text. */
function place({ path, start, end }: wasm.Place, marked: Marked): Place {
  const columnOf = ({ line, column }: wasm.Position) =>
    column + (line === 0 && marked.has(path) ? 2 : 1);
  return {
    file: path,
    line: start.line + 1,
    column: columnOf(start),
    endLine: end.line + 1,
    endColumn: columnOf(end),
  };
}

/** To be spread, so that a missing place leaves no key. */
export const placed = (found: wasm.Place | undefined, marked: Marked) =>
  found ? { place: place(found, marked) } : {};

export function diagnostic(problem: wasm.Problem, marked: Marked): Diagnostic {
  const { severity, code, record, help, notes, trace, fix } = problem;
  const note = (it: wasm.Remark): Note => ({ message: it.message, ...placed(it.place, marked) });
  return {
    severity: severity === 'error' || severity === 'warning' ? severity : 'note',
    code,
    ...note(problem),
    ...(record !== undefined && { record }),
    ...(help !== undefined && { help }),
    notes: notes.map(note),
    trace: trace.map(note),
    ...(fix && {
      fix: { title: fix.title, place: place(fix.place, marked), replacement: fix.text },
    }),
  };
}

type Pair = [value: unknown, name: string | undefined];
type Tagged = ['list', ...unknown[]] | ['def' | 'unresolved', string] | ['dag', Pair, ...Pair[]];

function argument([encoded, name]: Pair): DagArgument {
  return { value: value(encoded), ...(name !== undefined && { name }) };
}

/** Reads what `encode` in wasm/src/api.rs wrote. */
export function value(encoded: unknown): Value {
  if (!Array.isArray(encoded)) return encoded as Value;
  const tagged = encoded as Tagged;
  switch (tagged[0]) {
    case 'list':
      return tagged.slice(1).map(value);
    case 'def':
      return { kind: 'def', name: tagged[1] };
    case 'unresolved':
      return { kind: 'unresolved', text: tagged[1] };
    case 'dag': {
      const [, operator, ...args] = tagged;
      return { kind: 'dag', operator: argument(operator), args: args.map(argument) };
    }
  }
}
