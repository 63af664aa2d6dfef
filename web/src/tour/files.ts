// The files of a lesson or an example, and the small diffs by which a lesson gives its answers.
import type { Language } from '#wasm';
import { createWorkspace, type Workspace } from '../workspace/workspace';

/** From paths to texts. The first is the root. */
export type Files = ReadonlyMap<string, string>;

/** A program, and how it is shown. */
export interface Setup {
  title: string;
  files: Files;
  /** The file that the editor shows first, if that is not the root. */
  opens?: string;
  language: Language;
  /** The ids of the views that it has a use for, besides Records. It opens the first. */
  views: readonly string[];
  options: Readonly<Record<string, string>>;
}

export function workspaceOf({ title, files, language, views, options }: Setup): Workspace {
  const [root = ''] = files.keys();
  const texts = new Map([...files].map(([path, text]) => [path, { text }]));
  return { ...createWorkspace(title, texts, root, views[0] ?? 'records'), language, options };
}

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
    const fits = (start: number) =>
      before.every((line, index) => lines[start + index]?.trimEnd() === line.trimEnd());
    const starts = before.length === 0 ? [lines.length] : [...lines.keys()].filter(fits);
    const [start] = starts;
    if (start === undefined || starts.length > 1) {
      const where = start === undefined ? 'are not' : 'are more than once';
      throw new Error(
        `the lines from \`${before[0]?.trim() ?? ''}\` of a diff ${where} in the program`,
      );
    }
    lines.splice(start, before.length, ...after);
  }
  return `${lines.join('\n')}\n`;
}
