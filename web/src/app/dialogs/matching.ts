// Finds paths and titles by a few typed letters.
import { nameOf } from '../../workspace/paths';

function hasInOrder(text: string, letters: string): boolean {
  let at = 0;
  return Array.from(letters).every((letter) => (at = text.indexOf(letter, at) + 1) > 0);
}

/** Those that pass a test for every word, the earlier tests first, and among equals in the order given. */
function matching<T>(
  all: readonly T[],
  typed: string,
  testsOf: (item: T, word: string) => boolean[],
): T[] {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const ranked = all.flatMap((item) => {
    const ranks = words.map((word) => testsOf(item, word).indexOf(true));
    return ranks.includes(-1) ? [] : { item, sum: ranks.reduce((a, b) => a + b, 0) };
  });
  return ranked.sort((a, b) => a.sum - b.sum).map(({ item }) => item);
}

export function matchingPaths(paths: readonly string[], typed: string): string[] {
  return matching(paths, typed, (written, word) => {
    const path = written.toLowerCase();
    const name = nameOf(path);
    return [
      name === word || name === `${word}.td`,
      name.startsWith(word),
      name.includes(word),
      path.includes(word),
      hasInOrder(name, word),
    ];
  });
}

export function matchingTitles<T extends { title: string; kind?: string; detail?: string }>(
  entries: readonly T[],
  typed: string,
): T[] {
  return matching(entries, typed, ({ title, kind = '', detail = '' }, word) => {
    const name = title.toLowerCase();
    return [
      name === word,
      name.startsWith(word),
      name.includes(` ${word}`),
      name.includes(word),
      ` ${kind} ${detail}`.toLowerCase().includes(` ${word}`),
    ];
  });
}
