import { EditorState } from '@codemirror/state';
import { expect, test } from 'vitest';
import { difference } from '../workspace/difference';
import { applyChanges, follow, offsetAt, offsetIn, positionIn, replace } from './text';

/** Makes changes, given in the editor's offsets, to a file's own text. */
function edit(text, changes) {
  const state = EditorState.create({ doc: text });
  const transaction = state.update({ changes });
  const edited = applyChanges(text, state.doc, transaction.changes, transaction.newDoc);
  expect(edited.replace(/\r\n?/g, '\n')).toBe(transaction.newDoc.toString());
  return edited;
}

test.each(['\n', '\r\n', '\r'])('a new line ends as the others do: %j', (end) => {
  expect(edit(`a${end}b${end}`, { from: 3, insert: '\nc' })).toBe(`a${end}b${end}c${end}`);
});

test('in a file of mixed ends, untouched lines keep theirs', () => {
  const changes = [
    { from: 0, to: 1, insert: 'x\ny' },
    { from: 6, insert: '!' },
  ];
  expect(edit('a\r\nb\nc\r\nd\re', changes)).toBe('x\r\ny\r\nb\nc\r\n!d\re');
});

test('deleting a line end removes both halves of CRLF', () => {
  expect(edit('a\r\nb\r\n', { from: 1, to: 2 })).toBe('ab\r\n');
});

test('a CR and an LF that are brought together stay two lines', () => {
  expect(edit('a\rb\nc\n', { from: 2, to: 3 })).toBe('a\n\nc\n');
});

test('a position past the end of its line or file is clamped', () => {
  expect(offsetAt('ab\r\ncd', { line: 0, column: 9 })).toBe(2);
  expect(offsetAt('ab\r\ncd', { line: 1, column: 1 })).toBe(5);
  expect(offsetAt('ab\r\ncd', { line: 7, column: 0 })).toBe(6);
});

test('the difference of texts with a repeated part does not overlap itself', () => {
  expect(difference('aa', 'aaa')).toEqual({ from: 2, to: 2, end: 3 });
  expect(difference('abXcd', 'abcd')).toEqual({ from: 2, to: 3, end: 2 });
});

test('a place follows an edit above it, and ignores one below it', () => {
  const on = (line) => ({ path: 'a', start: { line, column: 4 }, end: { line, column: 5 } });
  const before = '// é\r\ndef A;\r\n// end';
  expect(follow(on(1), before, `\r\n\r\n${before}`)).toEqual(on(3));
  expect(follow(on(1), before, `${before}\r\nmore`)).toEqual(on(1));
});

test.each(['', '\ufeff'])('a fix lands in its place after %j and after a lone CR', (mark) => {
  const text = `${mark}a Wats\rb Wats\r\nc Wats\n`;
  const at = (line, column) => ({ line, column });
  const fixes = [0, 1, 2].map((line) => ({ start: at(line, 2), end: at(line, 6), text: 'Watts' }));
  expect(replace(text, fixes)).toBe(text.replaceAll('Wats', 'Watts'));
  const { doc } = EditorState.create({ doc: text });
  expect(offsetIn(doc, at(0, 2))).toBe(text.indexOf('W'));
  expect(positionIn(doc, text.indexOf('W'))).toEqual(at(0, 2));
});

test('the editor can remove a mark, and edit after one', () => {
  expect(edit('\ufeffab\r\n', { from: 0, to: 2 })).toBe('b\r\n');
  expect(edit('\ufeffab\r\n', { from: 2, insert: 'x' })).toBe('\ufeffaxb\r\n');
});
