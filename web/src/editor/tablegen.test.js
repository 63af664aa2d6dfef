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
