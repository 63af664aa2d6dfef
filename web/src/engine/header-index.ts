// The list from which the engine learns which headers may define an unknown name.

/** What the engine asks for, as if it were a file. */
export const HEADER_INDEX = '<index>';

/** A header's path and its text. */
export type Header = [path: string, text: string];

/** It may match too much, since the engine parses a header before it offers it. */
const DECLARED_OR_INCLUDED =
  /\b(?:class|multiclass|def|defvar|deftype|defset\s+\S+)\s+(\w+)|\binclude\s+"(?:[^"\n]*\/)?([^"\s]+)"/g;

/** For each header, a line with its path and the words by which the engine may seek it. */
export function indexOf(headers: readonly Header[]): string {
  const lines = headers.map(([path, text]) => {
    const words = [...text.matchAll(DECLARED_OR_INCLUDED)].map(([, name, file]) => name ?? file);
    return `${[path, ...[...new Set(words)].sort()].join('\t')}\n`;
  });
  return lines.join('');
}
