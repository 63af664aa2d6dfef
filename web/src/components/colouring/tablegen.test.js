import { getIndentation } from '@codemirror/language';
import { EditorState } from '@codemirror/state';
import { highlightCode } from '@lezer/highlight';
import { expect, test } from 'vitest';
import { highlighter, languages } from './languages';

function colours(text) {
  const found = [];
  const put = (piece, classes) =>
    classes && found.push(`${classes.replace('syntax-', '')} ${piece}`);
  highlightCode(text, languages.tablegen.parser.parse(text), highlighter, put, () => {});
  return found;
}

test('statements, types, operators and literals', () => {
  expect(colours('def 8Bit : C<0x1F, ?> { dag d = !con($a, "x\\"y"); }')).toEqual([
    'keyword def',
    'name 8Bit',
    'number 0x1F',
    'number ?',
    'type dag',
    'operator !con',
    'type $a',
    'string "x\\"y"',
  ]);
});

test('comments nest, and code blocks span lines', () => {
  expect(colours('/* a /* b */ def */ x [{ def\n// }] let')).toEqual([
    'comment /* a /* b */ def */',
    'string [{ def',
    'string // }]',
    'keyword let',
  ]);
});

test('a directive stands at the start of a line; elsewhere # pastes', () => {
  expect(colours('#ifdef A\nx #define')).toEqual(['operator #ifdef']);
});

test.each([
  ['def A {\n', 2],
  ['multiclass M {\n  def a : B<1,\n', 12],
  ['multiclass M {\n  def a : B<1,\n            2> { // {\n', 4],
  ['let x = "{" in {\n  def a : B<1;\n}', 0],
  ['let x = 1 in {\ndef a;\n', 0],
  ['def a : B<1,\n>', 10],
  ['defvar l = [\n', 2],
  ['def A { code c = [{\n', null],
])('the last line of %j is indented by %s', (doc, indent) => {
  const state = EditorState.create({ doc, extensions: languages.tablegen });
  expect(getIndentation(state, state.doc.line(state.doc.lines).from)).toBe(indent);
});
