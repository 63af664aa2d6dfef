import { describe, expect, test } from 'vitest';
import { mergeLines, mergeLists, mergeTyping } from './merge';

describe('lines', () => {
  test.each([
    ['apart', 'a\nb\nc\n', 'A\nb\nc\n', 'a\nb\nC\n', 'A\nb\nC\n'],
    ['side by side', 'a\nb\n', 'A\nb\n', 'a\nB\n', 'A\nB\n'],
    ['added before a changed one', 'a\n', 'new\na\n', 'A\n', 'new\nA\n'],
    ['changed alike', 'a\nb\nc\n', 'A\nb\nc\n', 'A\nb\nC\n', 'A\nb\nC\n'],
    ['with their own ends', 'a\r\nb\rc', 'A\r\nb\rc', 'a\r\nb\rC', 'A\r\nb\rC'],
    ['changed twice', 'x = 4;\n', 'x = 45;\n', 'x = 2;\n', undefined],
    ['added at one place', 'a\n', 'a\nb\n', 'a\nc\n', undefined],
    ['added among removed ones', 'a\nb\n', '', 'a\nnew\nb\n', undefined],
    ['that would run together', 'a\n', 'A', 'a\nb\n', undefined],
  ])('%s', (_, base, one, other, merged) => {
    expect(mergeLines(base, one, other)).toBe(merged);
    expect(mergeLines(base, other, one)).toBe(merged);
  });

  test('a change to very many lines is one change', () => {
    const many = (word) => Array.from({ length: 2000 }, (_, at) => `${word}${at};\n`).join('');
    const text = (first, word) => `${first}\n\n${many(word)}`;
    expect(mergeLines(text('a', 'x'), text('A', 'x'), text('a', 'y'))).toBe(text('A', 'y'));
  });
});

test.each([
  ['def A;', 'def A;one', 'def A;two', 'def A;onetwo'],
  ['def A : B;', 'def Ax : B;', 'def A : By;', 'def Ax : By;'],
  ['def A;', 'def B;', 'def C;', undefined],
])('typing in %j', (base, earlier, later, merged) => {
  expect(mergeTyping(base, earlier, later)).toBe(merged);
});

test('lists take the additions and removals of both sides', () => {
  expect(mergeLists(['a', 'b'], ['a', 'b', 'c'], ['b', 'd'])).toEqual(['b', 'c', 'd']);
});
