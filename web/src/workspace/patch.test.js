// Whatever the user does to a folder's files, `git apply` of the export gives the same bytes.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { bytesOf } from './encoding';
import { fromJournal, toJournal } from './journal';
import { linkFragment, readLink } from './link';
import { readZip, writeZip } from './origins/zip';
import { writePatch } from './patch';
import { createWorkspace, isEdited, withoutFile, withRenamedFile, withText } from './workspace';

const FORMS = {
  plain: (text) => Buffer.from(text),
  marked: (text) => Buffer.from(`\ufeff${text}`),
  latin1: (text) => Buffer.from(text, 'latin1'),
  utf16: (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
};
const PATHS = ['a.td', 'b.td', 'lib/a.td', 'lib/my ops.td', 'Größe.td', 'new/"q".td'];
const LINES = ['def A;', 'def B;', '', '-- x', '++ y', '\\ z', '@@', '// Größe', '// café', '}'];

/** As the page reads a file. */
function sourceOf(bytes) {
  const text = new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);
  return Buffer.from(text).equals(bytes) ? { text } : { text, bytes: new Uint8Array(bytes) };
}

function opened(disk) {
  const files = [...disk].map(([path, bytes]) => {
    const source = sourceOf(bytes);
    return [path, { ...source, original: source.text }];
  });
  return { ...createWorkspace('', new Map(files), files[0][0], 'records'), folder: 'toy' };
}

const hex = (files) =>
  Object.fromEntries([...files].map(([path, it]) => [path, it.toString('hex')]));

/** The files that git leaves. */
function applied(disk, patch) {
  const top = fs.mkdtempSync(join(tmpdir(), 'tdlab-'));
  onTestFinished(() => fs.rmSync(top, { recursive: true }));
  for (const [path, bytes] of disk) {
    fs.mkdirSync(dirname(join(top, path)), { recursive: true });
    fs.writeFileSync(join(top, path), bytes);
  }
  const flags = ['-c', 'core.autocrlf=false', 'apply', '--whitespace=nowarn'];
  if (patch.length > 0) execFileSync('git', flags, { cwd: top, input: patch, stdio: 'pipe' });
  const present = PATHS.filter((path) => fs.existsSync(join(top, path)));
  return hex(present.map((path) => [path, fs.readFileSync(join(top, path))]));
}

/** The ways in which a workspace leaves the page and comes back. */
const JOURNEYS = [
  (workspace) => workspace,
  (workspace) => fromJournal('id', toJournal({ workspace, savedAt: 0 })).workspace,
  async (workspace) => readLink(await linkFragment(workspace)),
  async (workspace) => {
    const decode = async (blob) => sourceOf(Buffer.from(await blob.arrayBuffer()));
    return (await readZip(new File([await writeZip(workspace)], 'a.zip'), decode)).workspace;
  },
];

test.each(Array.from({ length: 120 }, (_, seed) => seed))('seed %i', async (seed) => {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  const pick = (items) => items[below(items.length)];
  const someText = () => {
    const ends = pick([['\n'], ['\n'], ['\r\n'], ['\r'], ['\n', '\r\n', '\r']]);
    const lines = Array.from({ length: pick([0, 1, 4, 20]) }, () => pick(LINES) + pick(ends));
    return lines.join('') + pick(['', '', 'def Last;']);
  };

  const disk = new Map(PATHS.slice(0, 5).map((it) => [it, pick(Object.values(FORMS))(someText())]));
  let workspace = opened(disk);
  const edit = (path) => {
    const { text } = workspace.files.get(path);
    const from = pick([0, text.length, below(text.length)]);
    const edited = text.slice(0, from) + someText() + text.slice(from + below(30));
    return withText(workspace, path, pick([edited, edited, edited, '']));
  };
  for (let steps = 1 + below(8); steps > 0; steps--) {
    const path = pick([...workspace.files.keys()]);
    const free = pick(PATHS.filter((it) => !workspace.files.has(it)));
    const actions = [edit, edit, () => withoutFile(workspace, path)];
    if (free) {
      actions.push(() => withRenamedFile(workspace, path, free));
      actions.push(() => withText(workspace, free, someText()));
    }
    workspace = pick(actions)(path);
  }

  const expected = hex([...workspace.files].map(([path, it]) => [path, Buffer.from(bytesOf(it))]));
  const returned = await JOURNEYS[seed % JOURNEYS.length](workspace);
  const outOfReach = async (path) => {
    if (disk.has(path)) throw new Error('the page no longer has the folder');
  };
  expect(applied(disk, await writePatch(returned, outOfReach))).toEqual(expected);
});

test('a file that is renamed and named back is unedited, and then patched in place', async () => {
  const disk = new Map([['a.td', FORMS.marked('def A;\n')]]);
  const back = withRenamedFile(withRenamedFile(opened(disk), 'a.td', 'b.td'), 'b.td', 'a.td');
  expect(isEdited(back.files.get('a.td'))).toBe(false);
  expect(await writePatch(back, async () => undefined)).toHaveLength(0);
  const patch = await writePatch(withText(back, 'a.td', 'def B;\n'), async () => undefined);
  expect(String(Buffer.from(patch))).toBe(
    '--- a/a.td\n+++ b/a.td\n@@ -1,1 +1,1 @@\n-\ufeffdef A;\n+\ufeffdef B;\n',
  );
});

test.each(Object.keys(FORMS))(
  'a link to a repository gives a patch of its %s file',
  async (form) => {
    const disk = new Map([['a.td', FORMS[form]('// café\ndef A;\n')]]);
    const repository = { name: 'acme/toy', ref: 'v1' };
    const mine = { ...opened(disk), folder: undefined, repository };
    const edited = withText(mine, 'a.td', mine.files.get('a.td').text.replace('A', 'B'));
    const linked = await readLink(await linkFragment(edited));
    const patch = await writePatch(linked, async (path) => sourceOf(disk.get(path)));
    expect(applied(disk, patch)).toEqual(hex([['a.td', FORMS[form]('// café\ndef B;\n')]]));
  },
);
