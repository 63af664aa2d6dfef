import { expect, test } from 'vitest';
import { quoted } from './query';

test.each([
  ['lib/a-1.td', 'lib/a-1.td'],
  ['', '""'],
  ['a b|*', '"a b|*"'],
  ['a"b\\', String.raw`"a\"b\\"`],
  ['a\tb', '"a\tb"'],
])('%j is written %s', (text, word) => expect(quoted(text)).toBe(word));
