// Finds the codes of a pasted message, by the words that it shares with the messages that we know.

/** A code, and the words of one of its messages that do not depend on the program. */
export type Wording = [code: string, words: string];

/** A message must have this share of a wording's words; a piece of one, of its own. */
const ENOUGH = 0.7;
const FEWEST_WORDS = 2;
const FEWEST_IN_A_PIECE = 4;
/** A whole log may be pasted, of which the start of the first error counts. */
const MOST_WORDS = 60;
const MOST_CODES = 5;

/** A suggestion may follow any message, and says nothing of its kind. */
const wordsOf = (text: string) =>
  text
    .toLowerCase()
    .replaceAll('did you mean', '')
    .match(/[a-z][\w']*\w|[a-z]/g) ?? [];

/** What is left of one of our messages without its names, values and numbers. */
export const wordingOf = (message: string) =>
  wordsOf(message.replace(/`[^`]*`|"[^"]*"|\w*\d\w*/g, ' ')).join(' ');

/** Reads lines such as `unknown-class: couldn't find class | couldn't find multiclass`. */
export function wordingsIn(table: string): Wording[] {
  return [...table.matchAll(/^([a-z-]+): (.+)$/gm)].flatMap(([, code = '', phrases = '']) =>
    phrases.split('|').map((phrase): Wording => [code, wordsOf(phrase).join(' ')]),
  );
}

/** How many words the two have in common, in the same order. */
function shared(one: string[], other: string[]): number {
  let above = Array<number>(other.length + 1).fill(0);
  for (const word of one) {
    const row = [0];
    other.forEach((each, at) =>
      row.push(each === word ? (above[at] ?? 0) + 1 : Math.max(above[at + 1] ?? 0, row[at] ?? 0)),
    );
    above = row;
  }
  return above.at(-1) ?? 0;
}

/** The likeliest first. */
export function codesOf(message: string, wordings: readonly Wording[]): string[] {
  const [first = '', second = first] = message.split(/\b(?:error|warning): (?:error:)?/i);
  const words = wordsOf(second).slice(0, MOST_WORDS);
  const fits = wordings.flatMap(([code, text]) => {
    const known = text.split(' ');
    const count = shared(known, words);
    const isWhole = count >= Math.min(FEWEST_WORDS, words.length) && count >= ENOUGH * known.length;
    const isPiece = count >= FEWEST_IN_A_PIECE && count >= ENOUGH * words.length;
    const missed = known.length - count;
    return count > 0 && (isWhole || isPiece) ? [{ code, score: count - missed }] : [];
  });
  const codes = fits.sort((a, b) => b.score - a.score).map(({ code }) => code);
  return [...new Set(codes)].slice(0, MOST_CODES);
}
