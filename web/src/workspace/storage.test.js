import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse, serialize } from './storage';

const stored = readFileSync(
  new URL('../../../tests/storage/format-1.json', import.meta.url),
  'utf8',
);

test('format 1 is read, and written back the same', () => {
  const { workspace, savedAt } = parse('id', stored);
  expect(workspace).toMatchObject({ id: 'id', title: 'Lamps', root: 'top.td', language: 'trunk' });
  expect([...workspace.files.keys()]).toEqual(['lib/lamp.td', 'top.td']);
  expect(serialize(workspace, savedAt)).toBe(stored.trim());
});

test.each([
  ['a newer format', { format: 2 }],
  ['a root that is no file', { root: 'gone.td' }],
  ['an unknown language', { language: '9' }],
  ['a file without text', { files: [{ path: 'top.td' }] }],
  ['an option that is no text', { options: { width: 32 } }],
  ['files that are no list', { files: null }],
])('%s is not read', (_, change) => {
  expect(parse('id', JSON.stringify({ ...JSON.parse(stored), ...change }))).toBeUndefined();
});

test.each([null, '', 'null', '[]', stored.slice(0, 90)])('damaged text is not read: %s', (text) => {
  expect(parse('id', text)).toBeUndefined();
});
