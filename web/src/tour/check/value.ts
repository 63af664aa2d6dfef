// Holds the value of a field against the pattern that a check gives for it.
import type { DagArgument, Value } from '#wasm';
import { withoutSpaces, type Argument, type Pattern } from './pattern';

/** The learner's `$name` for each free one of the check, once it has been met. */
export type Names = Map<string, string | undefined>;

/** Both `bits` and a list are arrays, so only the type tells them apart. In a dag there is none. */
export interface Typed {
  value: Value;
  type?: string;
}

export function tagged<Kind extends string>(value: Value | undefined, kind: Kind) {
  const isIt =
    typeof value === 'object' && value !== null && 'kind' in value && value.kind === kind;
  return isIt ? (value as Extract<Value, { kind: Kind }>) : undefined;
}

/** The bits of a `bits` value, the highest first. */
export function bitsOf({ value, type }: Typed): Value[] | undefined {
  return Array.isArray(value) && !type?.startsWith('list<') ? value.toReversed() : undefined;
}

export function elementsOf({ value, type }: Typed): Typed[] | undefined {
  if (!Array.isArray(value) || type?.startsWith('bits<')) return undefined;
  return value.map((element) => ({ value: element, type: type?.slice('list<'.length, -1) }));
}

/** The number that some bits spell, if every one is known. */
export function numberOf(bits: Value[]): bigint | undefined {
  const digits = bits.filter((bit) => bit === 0 || bit === 1);
  return bits.length > 0 && digits.length === bits.length
    ? BigInt(`0b${digits.join('')}`)
    : undefined;
}

function pairUp<A, B>(left: A[], right: B[] | undefined, fit: (a: A, b: B) => boolean): boolean {
  return left.length === right?.length && left.every((item, index) => fit(item, right[index] as B));
}

function nameFits(wanted: string | undefined, given: string | undefined, names: Names): boolean {
  const actual = given === undefined ? undefined : `$${given}`;
  if (wanted === undefined || actual === undefined || !names.has(wanted)) return wanted === actual;
  const isFresh = ![...names.values()].includes(actual);
  if (names.get(wanted) === undefined && isFresh) names.set(wanted, actual);
  return names.get(wanted) === actual;
}

function fits(pattern: Pattern, actual: Typed, names: Names): boolean {
  const { value } = actual;
  const bits = bitsOf(actual);
  // One bit may be written without its braces.
  const scalar = bits?.length === 1 ? bits[0] : value;
  switch (pattern.kind) {
    case 'any':
      return true;
    case 'unset':
      // The worker gives every absent thing as `undefined`.
      return scalar === undefined || scalar === null;
    case 'int':
      if (typeof value === 'number' || typeof value === 'bigint')
        return BigInt(value) === pattern.value;
      return bits !== undefined && numberOf(bits) === pattern.value;
    case 'string':
      return value === pattern.text;
    case 'term': {
      const text = tagged(scalar, 'def')?.name ?? tagged(scalar, 'unresolved')?.text;
      return text !== undefined && withoutSpaces(text) === pattern.text;
    }
    case 'bits':
      return pairUp(pattern.items, bits, (item, bit) => fits(item, { value: bit }, names));
    case 'list':
      return pairUp(pattern.items, elementsOf(actual), (item, each) => fits(item, each, names));
    case 'dag': {
      const dag = tagged(value, 'dag');
      const argumentFits = (wanted: Argument, given: DagArgument) =>
        fits(wanted.pattern, { value: given.value }, names) &&
        nameFits(wanted.name, given.name, names);
      return pairUp(pattern.items, dag && [dag.operator, ...dag.args], argumentFits);
    }
  }
}

/** Whether a value fits. Only if it does, `names` gains the names that were met. */
export function matches(pattern: Pattern, actual: Typed, names: Names): boolean {
  const tried = new Map(names);
  if (!fits(pattern, actual, tried)) return false;
  for (const [free, chosen] of tried) names.set(free, chosen);
  return true;
}

export function matchesInAnyOrder(pattern: Pattern, actual: Typed, names: Names): boolean {
  const left = elementsOf(actual);
  if (pattern.kind !== 'list' || pattern.items.length !== left?.length) return false;
  return pattern.items.every((item) => {
    const index = left.findIndex((each) => matches(item, each, names));
    return index >= 0 && left.splice(index, 1).length > 0;
  });
}
