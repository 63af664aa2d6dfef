import { expect, test } from 'vitest';
import { bytesOf } from './encoding';
import { following } from './following';
import { createWorkspace, withoutFile, withTab, withText } from './workspace';

const PATHS = ['top.td', 'a.td', 'b.td'];
const folder = {
  ...createWorkspace(
    '',
    new Map(PATHS.map((it) => [it, { text: 'old', original: 'old' }])),
    'top.td',
    '',
  ),
  folder: 'toy',
};
const follow = (workspace, disk) => following(workspace, new Map(Object.entries(disk)));

test('a folder that is as it was changes nothing', () => {
  expect(follow(folder, { 'a.td': { text: 'old' } }).workspace).toBe(folder);
});

test('a deleted file goes with its tab, unless it is edited or is the root', () => {
  const mine = withTab(withText(folder, 'b.td', 'mine'), 'a.td');
  const { workspace, deleted } = follow(
    mine,
    Object.fromEntries(PATHS.map((it) => [it, undefined])),
  );
  expect([deleted, [...workspace.files.keys()]]).toEqual([['a.td'], ['top.td', 'b.td']]);
  expect(workspace).toMatchObject({ tabs: ['top.td'], tab: 'top.td', removed: [] });
});

test('a file that was removed here and on the disk is no longer an edit', () => {
  const { workspace } = follow(withoutFile(folder, 'a.td'), { 'a.td': undefined });
  expect(workspace).toMatchObject({ removed: [], displaced: [] });
});

test('an edited file keeps its text, and takes a mark that it gained on the disk', () => {
  const mine = withText(withText(folder, 'a.td', 'mine'), 'b.td', 'mine');
  const disk = {
    'a.td': { text: 'new' },
    'b.td': { text: 'old', bytes: Buffer.from('\ufeffold') },
  };
  const { files } = follow(mine, disk).workspace;
  expect(files.get('a.td')).toEqual({ text: 'mine', original: 'old' });
  expect(String(Buffer.from(bytesOf(files.get('b.td'))))).toBe('\ufeffmine');
});
