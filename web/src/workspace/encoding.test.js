import { expect, test } from 'vitest';
import { bytesOf } from './encoding';

const latin1 = (text) => Buffer.from(text, 'latin1');
const shown = (bytes) => new TextDecoder().decode(bytes);
const saved = (bytes, text) => Buffer.from(bytesOf({ bytes, text }));

test.each([
  ['UTF-8 after a mark', (text) => Buffer.from(`\ufeff${text}`)],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['big-endian UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
])('a file in %s is saved so', (_, encode) => {
  for (const text of ['def A; // é\r\n', 'def B; // 😀\r\n', '']) {
    expect(saved(encode('def A; // é\r\n'), text)).toEqual(encode(text));
  }
});

const LINES = ['// Größe\n', 'def A; // é\n', 'def B;\n', '// àèì\n', 'def C;\n', '// áéí\n'];

test.each([
  ['a line is added', (lines) => ['def N;\n', ...lines, 'def M;']],
  ['the first of two lines that look alike goes', (lines) => lines.toSpliced(2, 2)],
  ['the second of them goes', (lines) => lines.toSpliced(5, 1)],
  ['lines change places', ([first, second, ...rest]) => [second, first, ...rest]],
  ['a line is copied', (lines) => [...lines, lines[0]]],
  ['a line is copied and changed', (lines) => [...lines, lines[1].replace('A', 'D')]],
  ['every line is indented', (lines) => lines.map((line) => `  ${line}`)],
  ['every line is changed', (lines) => lines.map((line) => line.replace('\n', ' x\n'))],
  ['a line is split between two of them', (lines) => lines.with(0, '// Grö\n// ße\n')],
  ['two lines are joined', (lines) => lines.with(0, '// Größe ')],
  ['one of a line goes', (lines) => lines.with(0, '// ße\n')],
])('bytes that are not UTF-8 are kept when %s', (_, edit) => {
  const expected = latin1(edit(LINES).join(''));
  expect(saved(latin1(LINES.join('')), shown(expected))).toEqual(expected);
});

test('sequences that are cut short, and a real U+FFFD, are kept beside a mark and good UTF-8', () => {
  const middle = [0xe4, 0xb8, 0x20, 0xef, 0xbf, 0xbd, 0xff, 0xc3, 0xa9, 0xf0, 0x9f, 0x98];
  const file = (start) => Buffer.concat([Buffer.from(`\ufeff${start}`), Buffer.from(middle)]);
  expect(saved(file('// '), shown(file('def É; // ')))).toEqual(file('def É; // '));
});
