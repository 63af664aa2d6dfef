// Joins two sets of changes that were made, each unaware of the other, to one text or list.
import { diffArrays } from 'diff';
import { difference } from './difference';

/** Where more lines than this differ, all from the first of them to the last are one change. */
const MOST_CHANGED_LINES = 1000;

/** Puts `text` in the place of `from..to` of the base. */
interface Hunk {
  from: number;
  to: number;
  text: string;
}

const linesOf = (text: string) => text.match(/[^\r\n]*(\r\n?|\n)|[^\r\n]+/g) ?? [];

/** The runs of whole lines in which `changed` differs from `base`, in order. */
function hunksOf(base: string, changed: string): Hunk[] {
  const parts = diffArrays(linesOf(base), linesOf(changed), { maxEditLength: MOST_CHANGED_LINES });
  if (!parts) return [narrowed(base, { from: 0, to: base.length, text: changed })];
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { value, added, removed } of parts) {
    const text = value.join('');
    const from = at;
    if (!added) at += text.length;
    if (!added && !removed) continue;
    const last = hunks.at(-1);
    const joined = last?.to === from ? hunks.pop() : undefined;
    hunks.push({
      from: joined?.from ?? from,
      to: at,
      text: (joined?.text ?? '') + (added ? text : ''),
    });
  }
  return hunks;
}

/** The same change, without the characters at each end that it leaves as they are. */
function narrowed(base: string, hunk: Hunk): Hunk {
  const { from, to, end } = difference(base.slice(hunk.from, hunk.to), hunk.text);
  return { from: hunk.from + from, to: hunk.from + to, text: hunk.text.slice(from, end) };
}

const isAtOnePlace = (a: Hunk, b: Hunk) => a.from === b.from && a.to === b.to;

/** Undefined if two of the hunks overlap, or `clash`. A change that both sides made counts once. */
function applied(base: string, hunks: Hunk[], clash: (first: Hunk, next: Hunk) => boolean) {
  let merged = '';
  let last: Hunk | undefined;
  for (const hunk of hunks.sort((a, b) => a.from - b.from || a.to - b.to)) {
    if (last && isAtOnePlace(last, hunk) && last.text === hunk.text) continue;
    if (last && (hunk.from < last.to || clash(last, hunk))) return undefined;
    merged += base.slice(last?.to ?? 0, hunk.from) + hunk.text;
    last = hunk;
  }
  return merged + base.slice(last?.to ?? 0);
}

/** Both changes to `base`, or undefined if they concern the same line. */
export function mergeLines(base: string, one: string, other: string): string | undefined {
  if (one === base || one === other) return other;
  if (other === base) return one;
  const wouldJoinLines = (first: Hunk, next: Hunk) =>
    first.to === next.from && /[^\r\n]/.test(first.text.slice(-1));
  return applied(
    base,
    [...hunksOf(base, one), ...hunksOf(base, other)],
    (first, next) => isAtOnePlace(first, next) || wouldJoinLines(first, next),
  );
}

/**
 * Both changes to `base`, or undefined if they concern the same characters. Of two texts that were
 * typed at one place, that of `earlier` comes first.
 */
export function mergeTyping(base: string, earlier: string, later: string): string | undefined {
  if (earlier === base || earlier === later) return later;
  if (later === base) return earlier;
  const hunks = [...hunksOf(base, earlier), ...hunksOf(base, later)];
  return applied(
    base,
    hunks.map((hunk) => narrowed(base, hunk)),
    () => false,
  );
}

/** `one`, with the items that `other` added to `base` and without those that it took away. */
export function mergeLists(
  base: readonly string[],
  one: readonly string[],
  other: readonly string[],
): readonly string[] {
  if (isSameValue(one, base)) return other;
  const kept = one.filter((item) => other.includes(item) || !base.includes(item));
  return [...new Set([...kept, ...other.filter((item) => !base.includes(item))])];
}

/** Whether two settings are equal. */
export const isSameValue = (one: unknown, other: unknown) =>
  one === other || (typeof one === 'object' && JSON.stringify(one) === JSON.stringify(other));
