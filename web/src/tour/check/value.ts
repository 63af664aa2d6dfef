// Compares a value as core prints it with a value as a check writes it.

/** A word, number or string; or what stands in a pair of brackets, without its commas. */
export type Value = string | Group;

export interface Group {
  open: string;
  items: Value[];
}

/** The learner's `$name` for each free one of the check, once it has been met. */
export type Names = Map<string, string | undefined>;

const TOKEN = /"(?:[^"\\]|\\.)*"|\[\{.*?\}\]|\w+\{\d+(?:\.\.\.\d+)?\}|\?:\$\w+|[-$]?\w+|[^\s,]/gs;
const NUMBER = /^(-?\d+|0x[\da-fA-F]+|0b[01]+)$/;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t' };

export const unescape = (text: string) =>
  text.replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);

/** The numbers from one to the other, upwards or downwards. */
export function through(from: number, to: number): number[] {
  const step = from <= to ? 1 : -1;
  return Array.from({ length: Math.abs(to - from) + 1 }, (_, index) => from + step * index);
}

/** Gives one form to the ways of spelling one thing. */
function leaf(token: string): Value {
  const [, name, from, to] = /^(\w+)\{(\d+)\.\.\.(\d+)\}$/.exec(token) ?? [];
  if (name)
    return { open: '{', items: through(Number(from), Number(to)).map((bit) => `${name}{${bit}}`) };
  if (NUMBER.test(token)) return BigInt(token).toString();
  if (token === 'true' || token === 'false') return token === 'true' ? '1' : '0';
  if (token.startsWith('[{')) return `"${token.slice(2, -2)}"`;
  if (token.startsWith('"')) return unescape(token);
  return token.startsWith('?:') ? token.slice(2) : token;
}

export function parseValue(text: string): Value {
  const outermost: Group = { open: '', items: [] };
  const unclosed: Group[] = [];
  for (const [token] of text.matchAll(TOKEN)) {
    const { items } = unclosed.at(-1) ?? outermost;
    if (['(', '[', '{'].includes(token)) {
      const group = { open: token, items: [] };
      items.push(group);
      unclosed.push(group);
    } else if ([')', ']', '}'].includes(token)) {
      unclosed.pop();
    } else {
      items.push(leaf(token));
    }
  }
  const [only = '', ...more] = outermost.items;
  return more.length === 0 ? only : outermost;
}

/** Core prints a string without escapes, so it may hold quotes and backslashes of its own. */
export const parsePrinted = (text: string): Value =>
  text.startsWith('"') ? text : parseValue(text);

/** Cuts `a or b` at each `or` that is outside brackets and strings. */
export function splitAlternatives(text: string): string[] {
  const parts = [];
  let [start, depth] = [0, 0];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (['(', '[', '{'].includes(token)) depth++;
    if ([')', ']', '}'].includes(token)) depth--;
    if (token !== 'or' || depth !== 0 || text.slice(start, index).trim() === '') continue;
    parts.push(text.slice(start, index).trim());
    start = index + token.length;
  }
  if (depth !== 0) throw new Error(`the brackets of \`${text}\` do not pair up`);
  return [...parts, text.slice(start).trim()];
}

export const itemsOf = (value: Value, open: '[' | '{') =>
  typeof value !== 'string' && value.open === open ? value.items : undefined;

/** The digits of a `bits` value in which every bit is known. */
function digitsOf(value: Value): string | undefined {
  const bits = itemsOf(value, '{');
  return bits?.length && bits.every((bit) => bit === '0' || bit === '1')
    ? bits.join('')
    : undefined;
}

function agree(expected: Value, actual: Value, names: Names): boolean {
  if (typeof expected !== 'string') {
    if (typeof actual === 'string' || expected.open !== actual.open) return false;
    const { items } = actual;
    return (
      expected.items.length === items.length &&
      expected.items.every((item, index) => agree(item, items[index] ?? '', names))
    );
  }
  if (expected === '_') return true;
  if (typeof actual !== 'string') {
    const digits = digitsOf(actual);
    if (digits) return BigInt(`0b${digits}`).toString() === expected;
    const [only, ...more] = itemsOf(actual, '{') ?? [];
    return only === expected && more.length === 0;
  }
  if (!names.has(expected)) return expected === actual;
  const isFresh = actual.startsWith('$') && ![...names.values()].includes(actual);
  if (names.get(expected) === undefined && isFresh) names.set(expected, actual);
  return names.get(expected) === actual;
}

/** Whether two values agree. Only if they do, `names` gains the names that were met. */
export function matches(expected: Value, actual: Value, names: Names): boolean {
  const tried = new Map(names);
  if (!agree(expected, actual, tried)) return false;
  for (const [free, chosen] of tried) names.set(free, chosen);
  return true;
}

export function matchesInAnyOrder(expected: Value, actual: Value, names: Names): boolean {
  const [wanted, left] = [itemsOf(expected, '['), itemsOf(actual, '[')?.slice()];
  if (!wanted || wanted.length !== left?.length) return false;
  return wanted.every((item) => {
    const index = left.findIndex((each) => matches(item, each, names));
    return index >= 0 && left.splice(index, 1).length > 0;
  });
}

/** Spells a `bits` value as briefly as `expected` is spelt, so that the two are easy to compare. */
export function spellBits(bits: Value[], expected: string): string {
  const digits = digitsOf({ open: '{', items: bits });
  if (digits && /^\d+$/.test(expected)) return BigInt(`0b${digits}`).toString();
  if (digits && expected.startsWith('0x')) return `0x${BigInt(`0b${digits}`).toString(16)}`;
  if (digits && !expected.startsWith('{')) return `0b${digits}`;
  const runs: { name: string; from?: number; to?: number }[] = [];
  for (const bit of bits) {
    const text = typeof bit === 'string' ? bit : '…';
    const [, name, digits] = /^(\w+)\{(\d+)\}$/.exec(text) ?? [];
    const [last, index] = [runs.at(-1), Number(digits)];
    const { from = NaN, to = NaN } = last ?? {};
    const continues = Math.abs(index - to) === 1 && Math.abs(index - from) > Math.abs(to - from);
    if (name === undefined) runs.push({ name: text });
    else if (last?.name === name && continues) last.to = index;
    else runs.push({ name, from: index, to: index });
  }
  const spelt = runs.map(({ name, from, to }) =>
    from === undefined ? name : `${name}{${from}${to === from ? '' : `...${to ?? ''}`}}`,
  );
  return spelt.length === 1 ? spelt.join('') : `{ ${spelt.join(', ')} }`;
}
