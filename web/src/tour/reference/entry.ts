// An entry of the reference, and the search through them.
import type { MarkedToken } from 'marked';
import type { Setup } from '../files';
import { errorId } from './address';
import { codesOf, type Wording } from './messages';

export interface Entry {
  id: string;
  name: string;
  group: string;
  /** How it is written; empty for an error. */
  usage: string;
  /** One line, with code in backticks. */
  help: string;
  /** What else there is to say, with the example. */
  notes: MarkedToken[];
  example: Setup;
}

/** Farther than any word of an entry's prose. */
const INSIDE_A_NAME = 4;

function isWordOrStart(word: string, name: string): boolean {
  return (
    name.replace(/^[!#]/, '').startsWith(word.replace(/^[!#]/, '')) ||
    name.split('-').includes(word)
  );
}

/** The entries that hold every word, with those first whose names fit best. */
function withEveryWord(entries: readonly Entry[], query: string): Entry[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const rank = ({ name, usage, help, notes }: Entry) => {
    const prose = notes.filter(({ type }) => type !== 'code').map(({ raw }) => raw);
    const [lower, brief, all] = [name, `${usage} ${help}`, prose.join(' ')].map((text) =>
      text.toLowerCase(),
    );
    const distances = words.map((word) => {
      if ([word, `!${word}`, `#${word}`].includes(lower ?? '')) return 0;
      const found = [lower, brief, all].findIndex((text) => text?.includes(word));
      if (found < 0) return Infinity;
      // "map" is more likely the word in some prose than the middle of `instruction-mapping`.
      const isInside = found === 0 && !isWordOrStart(word, lower ?? '');
      return isInside ? INSIDE_A_NAME : found + 1;
    });
    return distances.reduce((sum, distance) => sum + distance, 0);
  };
  return entries
    .map((entry) => ({ entry, rank: rank(entry) }))
    .filter(({ rank }) => rank < Infinity)
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry);
}

/** More words than this are taken for a message before they are looked for one by one. */
const MOST_KEYWORDS = 2;

/** The entries for some words, or for a message, whose wording may be among `wordings`. */
export function search(
  entries: readonly Entry[],
  query: string,
  wordings: readonly Wording[],
): Entry[] {
  const entriesFor = (codes: string[]) =>
    codes.flatMap((code) => entries.filter(({ id }) => id === errorId(code)));
  const named = entriesFor([...query.matchAll(/\[([a-z-]+)\]/g)].map(([, code = '']) => code));
  if (named.length > 0) return [...new Set(named)];
  const byMessage = entriesFor(codesOf(query, wordings));
  const byWords = withEveryWord(entries, query);
  const isMessage = query.trim().split(/\s+/).length > MOST_KEYWORDS;
  return [...new Set(isMessage ? [...byMessage, ...byWords] : [...byWords, ...byMessage])];
}
