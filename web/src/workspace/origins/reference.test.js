import { expect, test } from 'vitest';
import { parseBase } from './host';
import { parsePull, parseReference } from './reference';

test.each([
  ['a/b@v1:x/y.td', 'v1', 'x/y.td'],
  [' a/b:y.td:12 ', 'HEAD', 'y.td', 12],
  ['a/b@release/21.x', 'release/21.x', ''],
  ['https://github.com/a/b/blob/main/llvm/y.td#L7-L9', 'main', 'llvm/y.td', 7],
  ['github.com/a/b/blob/release/21.x/llvm/my%20y.td?plain=1', 'release/21.x', 'llvm/my y.td'],
  ['https://github.com/a/b/blame/users/me/fix/mlir/y.td', 'users/me/fix', 'mlir/y.td'],
  ['https://raw.githubusercontent.com/a/b/refs/heads/main/y.td', 'main', 'y.td'],
  ['https://github.com/a/b/raw/refs/heads/release/22.x/llvm/y.td', 'release/22.x', 'llvm/y.td'],
  ['https://github.com/a/b/tree/release/22.x/', 'release/22.x', ''],
  ['https://github.com/a/b/tree/main/llvm/lib/Target/BPF/', 'main', 'llvm/lib/Target/BPF'],
  ['https://github.com/a/b/', 'HEAD', ''],
  ['https://github.com/a/b.git', 'HEAD', ''],
  ['git@github.com:a/b.git', 'HEAD', ''],
  ['a/b.git@v1:lib/', 'v1', 'lib'],
])('%s names a file', (typed, ref, path, line = undefined) => {
  expect(parseReference(typed)).toMatchObject({ repository: { name: 'a/b', ref }, path, line });
});

test.each([
  '',
  'y.td',
  'a/b@v1:../y.td',
  'a/b@..:y.td',
  '../b@v1:y.td',
  'https://example.com/a/b/blob/main/y.td',
  'https://github.com/a/b/pull/1',
  'https://github.com/a/b/blob/main/%',
])('%j names none', (typed) => {
  expect(parseReference(typed)).toBeUndefined();
});

test.each([
  'a/b#12',
  'a/b/pull/12',
  'github.com/a/b/pull/12.diff',
  'https://github.com/a/b/pull/12/files#diff-0R3',
])('%s names a pull request', (typed) =>
  expect(parsePull(typed)).toEqual({ name: 'a/b', number: 12 }),
);

test.each(['a/b#x', '../b#1', 'https://example.com/a/b/pull/1', 'a/b@v1:pull/1'])(
  '%s names no pull request',
  (typed) => {
    expect(parsePull(typed)).toBeUndefined();
  },
);

test('a base address is secure or local, and holds nothing that could alter a policy', () => {
  expect(parseBase('https://user:key@example.com/raw?x')).toBe('https://example.com/raw/');
  expect(parseBase('http://127.0.0.1:8000')).toBe('http://127.0.0.1:8000/');
  for (const text of ['http://example.com/', 'https://a;b/', 'https://*/', 'data:,x', 'raw']) {
    expect(parseBase(text)).toBeUndefined();
  }
});
