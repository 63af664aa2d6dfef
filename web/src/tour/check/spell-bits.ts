// Spells a `bits` value for a message, as briefly as the check spells the one that it expects.
import type { Value } from '#wasm';
import { numberOf, tagged } from './value';

/** One bit, or neighbouring bits of one variable. */
interface Run {
  name: string;
  range?: { from: number; to: number };
}

function runOf(bit: Value): Run {
  const text = tagged(bit, 'unresolved')?.text ?? (typeof bit === 'number' ? String(bit) : '?');
  const [, name, index] = /^(\w+)\{(\d+)\}$/.exec(text) ?? [];
  return name ? { name, range: { from: Number(index), to: Number(index) } } : { name: text };
}

/** Adds the next bit to a run, if it carries on in that run's direction. */
function extend({ name, range }: Run, next: Run): boolean {
  if (!range || !next.range || next.name !== name) return false;
  const step = next.range.to - range.to;
  if (Math.abs(step) !== 1 || step * (range.to - range.from) < 0) return false;
  range.to = next.range.to;
  return true;
}

function spell({ name, range }: Run): string {
  if (!range) return name;
  return range.from === range.to
    ? `${name}{${range.from}}`
    : `${name}{${range.from}...${range.to}}`;
}

/** The highest bit comes first. */
export function spellBits(bits: Value[], expected: string): string {
  const number = numberOf(bits);
  if (number !== undefined && !expected.startsWith('{')) {
    if (/^\d+$/.test(expected)) return number.toString();
    if (expected.startsWith('0x')) return `0x${number.toString(16)}`;
    return `0b${number.toString(2).padStart(bits.length, '0')}`;
  }
  const runs: Run[] = [];
  for (const next of bits.map(runOf)) {
    const last = runs.at(-1);
    if (!last || !extend(last, next)) runs.push(next);
  }
  const spelt = runs.map(spell).join(', ');
  return runs.length === 1 ? spelt : `{ ${spelt} }`;
}
