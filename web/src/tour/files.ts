// The files of a lesson or an example, and the small diffs by which a lesson gives its answers.
import type { Language } from '#wasm';
import type { Program } from '../engine/project';

/** From paths to texts. The first is the root. */
export type Files = ReadonlyMap<string, string>;

export function programOf(
  files: Files,
  options: Readonly<Record<string, string>> = {},
  language: Language = '22',
): Program {
  const [root = ''] = files.keys();
  return {
    files: new Map([...files].map(([path, text]) => [path, { text }])),
    settings: { root, includeDirs: [], macros: [], language, options },
  };
}

export const sameFiles = (a: Files, b: Files) =>
  a.size === b.size && [...a].every(([path, text]) => b.get(path) === text);

/**
 * Applies a diff that has no line numbers. The old lines of each piece, between `@@` lines, must
 * stand once in the text; a piece that has none is added at the end.
 */
export function applyDiff(text: string, diff: string): string {
  const lines = text.replace(/\n$/, '').split('\n');
  for (const piece of diff.split(/\n@@.*\n/)) {
    const without = (mark: string) =>
      piece.split('\n').flatMap((line) => (line.startsWith(mark) ? [] : [line.slice(1)]));
    const [before, after] = [without('+'), without('-')];
    const fits = (start: number) => before.every((line, index) => lines[start + index] === line);
    const starts = before.length === 0 ? [lines.length] : [...lines.keys()].filter(fits);
    const [start] = starts;
    if (start === undefined || starts.length > 1) {
      const where = start === undefined ? 'are not' : 'are more than once';
      throw new Error(`the lines from \`${before[0]?.trim() ?? ''}\` of a diff ${where} in the program`);
    }
    lines.splice(start, before.length, ...after);
  }
  return `${lines.join('\n')}\n`;
}
