// Gives the module's answers the shapes that the API promises, which do not change when those do.
import type * as wasm from '#wasm';
import type { DagArgument, Diagnostic, Note, Place, Value } from './tdlab';

function place({ path, start, end }: wasm.Place): Place {
  return {
    file: path,
    line: start.line + 1,
    column: start.column + 1,
    endLine: end.line + 1,
    endColumn: end.column + 1,
  };
}

/** To be spread, so that a missing place leaves no key. */
export const placed = (found: wasm.Place | undefined) => (found ? { place: place(found) } : {});

const note = (remark: wasm.Remark): Note => ({ message: remark.message, ...placed(remark.place) });

export function diagnostic(problem: wasm.Problem): Diagnostic {
  const { severity, code, record, help, notes, trace, fix } = problem;
  return {
    severity: severity === 'error' || severity === 'warning' ? severity : 'note',
    code,
    ...note(problem),
    ...(record !== undefined && { record }),
    ...(help !== undefined && { help }),
    notes: notes.map(note),
    trace: trace.map(note),
    ...(fix && { fix: { title: fix.title, place: place(fix.place), replacement: fix.text } }),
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
