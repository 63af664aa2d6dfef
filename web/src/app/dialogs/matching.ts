// Finds paths by a few typed letters.
import { nameOf } from '../../workspace/paths';

function hasInOrder(text: string, letters: string): boolean {
  let at = 0;
  return Array.from(letters).every((letter) => (at = text.indexOf(letter, at) + 1) > 0);
}

/** Lower is better; undefined is no match. */
function rank(path: string, word: string): number | undefined {
  const name = nameOf(path);
  const tests = [
    name === word || name === `${word}.td`,
    name.startsWith(word),
    name.includes(word),
    path.includes(word),
    hasInOrder(name, word),
  ];
  return tests.includes(true) ? tests.indexOf(true) : undefined;
}

/** The paths that match every word, best first, and among equals in the order given. */
export function matchingPaths(paths: readonly string[], typed: string): string[] {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const ranked = paths.flatMap((path) => {
    const ranks = words.map((word) => rank(path.toLowerCase(), word));
    return ranks.every((it) => it !== undefined)
      ? { path, sum: ranks.reduce((a, b) => a + b, 0) }
      : [];
  });
  return ranked.sort((a, b) => a.sum - b.sum).map(({ path }) => path);
}
