import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BASELINE } from '../baseline';
import { createWorkspace, withFiles, withoutFile, withRenamedFile } from '../workspace';
import { withTab, withText } from '../workspace';
import { changeBetween, isWork, settingsOf } from './step';
import { fromStored, toStored } from './store';
import { undo } from './undo';

const A = 'def A;\n\ndef B;\n';
const own = (files = { 'a.td': A, 'b.td': 'def C;\n' }) => {
  const entries = Object.entries(files).map(([path, text]) => [path, { text }]);
  return { ...createWorkspace('t', new Map(entries), 'a.td', 'records'), tabs: Object.keys(files) };
};
const inFolder = () => {
  const read = [...own().files].map(([path, { text }]) => [path, { text, original: text }]);
  return { ...own(), files: new Map(read), folder: 'toy' };
};
const texts = ({ files }) => Object.fromEntries([...files].map(([path, it]) => [path, it.text]));
const state = (workspace) => ({
  files: Object.fromEntries(workspace.files),
  ...settingsOf(workspace),
});

/** Makes a change, then a later one that is no step, and undoes the first. */
function undoAfter(before, change, later, rename) {
  const after = change(before);
  return undo(later(after), changeBetween(before, after, rename));
}

test('a removed file comes back as the root, and other files keep their newer text', () => {
  const { workspace, remarks } = undoAfter(
    own(),
    (it) => withoutFile(it, 'a.td'),
    (it) => withText(it, 'b.td', 'typed'),
  );
  expect(texts(workspace)).toEqual({ 'a.td': A, 'b.td': 'typed' });
  expect(workspace).toMatchObject({ root: 'a.td', tabs: ['a.td', 'b.td'], tab: 'a.td' });
  expect(remarks).toEqual([]);
});

test('text typed in the place of the last file stays, and the file comes back beside it', () => {
  const { workspace, remarks, inverse } = undoAfter(
    own({ 'a.td': A }),
    (it) => withoutFile(it, 'a.td'),
    (it) => withText(it, 'a.td', 'typed'),
  );
  expect(texts(workspace)).toEqual({ 'a.td': 'typed', 'a-restored.td': A });
  expect(remarks.join()).toContain('a-restored.td');
  expect(texts(undo(workspace, inverse).workspace)).toEqual({ 'a.td': 'typed' });
});

test('a patch is taken out of a file that was edited elsewhere', () => {
  const { workspace } = undoAfter(
    own(),
    (it) => withText(it, 'a.td', A.replace('A', 'Patched')),
    (it) => withText(it, 'a.td', `${it.files.get('a.td').text}def Typed;\n`),
  );
  expect(texts(workspace)['a.td']).toBe(`${A}def Typed;\n`);
});

test('a new file goes, unless it has been edited', () => {
  const create = (it) => withTab(withText(it, 'c.td', ''), 'c.td');
  expect(state(undoAfter(own(), create, (it) => it).workspace)).toEqual(state(own()));
  const edited = undoAfter(own(), create, (it) => withText(it, 'c.td', 'typed'));
  expect(texts(edited.workspace)['c.td']).toBe('typed');
  expect(edited.remarks).toHaveLength(1);
});

test('a renamed file takes its newer text back to its name and its origin', () => {
  const { workspace } = undoAfter(
    inFolder(),
    (it) => withRenamedFile(it, 'a.td', 'c.td'),
    (it) => withText(it, 'c.td', 'typed'),
    { from: 'a.td', to: 'c.td' },
  );
  expect(workspace.files.get('a.td')).toEqual({ text: 'typed', original: A });
  expect(workspace).toMatchObject({ root: 'a.td', removed: [], tabs: ['a.td', 'b.td'] });
});

test('what was saved to the folder since is still known to be there', () => {
  const { workspace } = undoAfter(
    inFolder(),
    (it) => withText(it, 'a.td', 'patched'),
    (it) => withFiles(it, [['a.td', { text: 'patched', original: 'patched' }]]),
  );
  expect(workspace.files.get('a.td')).toEqual({ text: A, original: 'patched' });
});

test('a setting that has changed again is left', () => {
  const { workspace } = undoAfter(
    own(),
    (it) => ({ ...it, macros: ['X'], language: 'trunk' }),
    (it) => ({ ...it, macros: ['Y'] }),
  );
  expect(workspace).toMatchObject({ macros: ['Y'], language: '22' });
});

function seeded(seed) {
  return (below) => (seed = (seed * 48271) % 2147483647) % below;
}

/** Any command, as the workspace that it leaves and the rename that it is. */
function command(workspace, random, serial) {
  const paths = [...workspace.files.keys()];
  const path = paths[random(paths.length)];
  const free = ['a.td', 'b.td', 'c.td', 'd.td', `n${serial}.td`].filter(
    (it) => !paths.includes(it),
  );
  const to = free[random(free.length)];
  return [
    () => [withoutFile(workspace, path)],
    () => [withRenamedFile(workspace, path, to), { from: path, to }],
    () => [withTab(withText(workspace, to, `def N${serial};\n`), to)],
    () => [withText(workspace, path, `def P${serial};\n${workspace.files.get(path).text}`)],
    () => [{ ...workspace, root: path }],
    () => [{ ...workspace, options: { [BASELINE]: random(2) ? `${serial}` : '' } }],
  ][random(6)]();
}

test.each([own, inFolder])('any steps are undone in order, and redone (%#)', (start) => {
  const random = seeded(14);
  for (let round = 0; round < 200; round++) {
    let workspace = start();
    const steps = [];
    for (let serial = 0; serial < 10; serial++) {
      const [after, rename] = command(workspace, random, serial);
      const change = changeBetween(workspace, after, rename);
      if (isWork(change)) steps.push({ before: workspace, after, change });
      workspace = after;
    }
    for (const step of steps.toReversed()) {
      ({ workspace, inverse: step.inverse } = undo(workspace, step.change));
      expect(state(workspace)).toEqual(state(step.before));
    }
    for (const step of steps) {
      ({ workspace } = undo(workspace, step.inverse));
      expect(state(workspace)).toEqual(state(step.after));
    }
  }
});

test('no undo or redo loses a line that was typed', () => {
  const random = seeded(15);
  for (let round = 0; round < 300; round++) {
    let workspace = own();
    const [done, undone, typed] = [[], [], []];
    const turn = (from, to) => {
      if (from.length === 0) return;
      const turned = undo(workspace, from.pop());
      workspace = turned.workspace;
      to.push(turned.inverse);
    };
    for (let serial = 0; serial < 16; serial++) {
      const choice = random(5);
      if (choice < 2) {
        const [after, rename] = command(workspace, random, serial);
        done.push(changeBetween(workspace, after, rename));
        undone.length = 0;
        workspace = after;
      } else if (choice === 2) {
        const [path, { text }] = [...workspace.files][random(workspace.files.size)];
        const lines = text.split(/^/m);
        typed.push(`def Typed${serial};\n`);
        lines.splice(random(lines.length + 1), 0, typed.at(-1));
        workspace = withText(workspace, path, lines.join(''));
      } else if (choice === 3) turn(done, undone);
      else turn(undone, done);
      expect(workspace.files.has(workspace.root) && workspace.files.has(workspace.tab)).toBe(true);
    }
    while (done.length > 0) turn(done, undone);
    const all = Object.values(texts(workspace)).join('');
    expect(typed.filter((line) => !all.includes(line))).toEqual([]);
  }
});

test('the stored steps of format 1 are undone, and written back the same', () => {
  const url = new URL('../../../../tests/storage/history-1.json', import.meta.url);
  const stored = JSON.parse(readFileSync(url));
  const steps = stored.map(fromStored);
  const now = { ...own({ 'c.td': 'def C;\n' }), root: 'c.td', tab: 'c.td' };
  const first = steps.reduceRight((it, step) => undo(it, step.change).workspace, now);
  expect(state(first)).toEqual(state(own()));
  expect(steps.map(toStored)).toEqual(stored);
});
