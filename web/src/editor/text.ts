// Works on a file's own text, whose line ends the editor does not keep: it counts each as one `\n`.
import type { ChangeSet, Text } from '@codemirror/state';
import type { Place, Position } from '#wasm';
import { difference } from '../workspace/difference';

const LINE_END = /\r\n?|\n/g;

/** Core does not count a byte-order mark. A text has one if it was pasted, or came in a link. */
const markBefore = (line: number, text: string) =>
  line === 0 && text.startsWith('\ufeff') ? 1 : 0;

export function offsetAt(text: string, { line, column }: Position): number {
  const ends = new RegExp(LINE_END);
  for (let passed = 0; passed < line; passed++) if (!ends.test(text)) return text.length;
  const start = ends.lastIndex + markBefore(line, text);
  return Math.min(start + column, ends.exec(text)?.index ?? text.length);
}

export function offsetIn(doc: Text, { line, column }: Position): number {
  if (line >= doc.lines) return doc.length;
  const { from, to, text } = doc.line(line + 1);
  return Math.min(from + markBefore(line, text) + column, to);
}

export function positionIn(doc: Text, offset: number): Position {
  const { number, from, text } = doc.lineAt(offset);
  const line = number - 1;
  return { line, column: Math.max(0, offset - from - markBefore(line, text)) };
}

function positionAt(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split(LINE_END);
  const [line, before = ''] = [lines.length - 1, lines.at(-1)];
  return { line, column: before.length - markBefore(line, before) };
}

/** The line end that most of the file's lines have. */
export function usualLineEnd(text: string): string {
  if (!text.includes('\r')) return '\n';
  const counts = new Map<string, number>();
  for (const end of text.match(LINE_END) ?? []) counts.set(end, (counts.get(end) ?? 0) + 1);
  return [...counts].reduce((most, next) => (next[1] > most[1] ? next : most))[0];
}

export interface Replacement {
  start: Position;
  end: Position;
  text: string;
}

/** Makes replacements that do not overlap. New lines end as most do; the others stay as they are. */
export function replace(text: string, replacements: readonly Replacement[]): string {
  const lineEnd = usualLineEnd(text);
  return replacements
    .map((each) => ({ ...each, from: offsetAt(text, each.start), to: offsetAt(text, each.end) }))
    .sort((a, b) => a.from - b.from)
    .reduceRight(
      (edited, { from, to, text: inserted }) =>
        edited.slice(0, from) + inserted.replace(LINE_END, lineEnd) + edited.slice(to),
      text,
    );
}

/** The file's text after the editor turned `before` into `after`. */
export function applyChanges(text: string, before: Text, changes: ChangeSet, after: Text): string {
  if (!text.includes('\r')) return after.toString();
  // Unlike a position of core's, an edit can lie before a byte-order mark.
  const position = (offset: number) => {
    const { number, from, text } = before.lineAt(offset);
    return { line: number - 1, column: offset - from - markBefore(number - 1, text) };
  };
  const replacements: Replacement[] = [];
  changes.iterChanges((from, to, _from, _to, inserted) => {
    replacements.push({ start: position(from), end: position(to), text: inserted.toString() });
  });
  const edited = replace(text, replacements);
  // In a file of mixed ends, an edit can bring a CR and an LF together, which would lose a line.
  const intact = (edited.match(LINE_END)?.length ?? 0) + 1 === after.lines;
  return intact ? edited : after.sliceString(0, after.length, usualLineEnd(text));
}

/** Where a place in `before` has got to in `after`. */
export function follow(place: Place, before: string, after: string): Place {
  if (before === after) return place;
  const { from, to, end } = difference(before, after);
  const move = (position: Position) => {
    const offset = offsetAt(before, position);
    if (offset >= to) return positionAt(after, offset + end - to);
    return offset <= from ? position : positionAt(after, offsetAt(after, position));
  };
  return { path: place.path, start: move(place.start), end: move(place.end) };
}
