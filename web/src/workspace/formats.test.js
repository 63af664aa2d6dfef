// The fixtures in tests/storage must open in every later release.
import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import * as zip from '@zip.js/zip.js/lib/zip-core-custom.js';
import { describe, expect, test } from 'vitest';
import { bytesOf } from './encoding';
import { fromJournal, toJournal } from './journal';
import { linkFragment, readLink } from './link';
import { readZip, writeZip } from './origins/zip';
import {
  createWorkspace,
  isEdited,
  programOf,
  withFiles,
  withoutFile,
  withRemovedFiles,
} from './workspace';

const fixture = (name) => readFileSync(new URL(`../../../tests/storage/${name}`, import.meta.url));
const withoutId = (workspace) => ({ ...workspace, id: '' });
const lamps = fromJournal('id', String(fixture('format-2.json'))).workspace;
const open = (bytes) =>
  readZip(new File([bytes], 'a.zip'), async (blob) => ({ text: await blob.text() }));

describe('saved work', () => {
  const first = JSON.parse(fixture('format-1.json'));

  test('format 1 is read whole, and means what it meant', () => {
    const { workspace, savedAt } = fromJournal('id', JSON.stringify(first));
    const { title, root, language, view, files } = first;
    const options = { 'sdnode-namespace': 'LampISD', hints: 'true' };
    expect(savedAt).toBe(first.savedAt);
    expect(workspace).toMatchObject({ title, view, tabs: ['lib/lamp.td', 'top.td'], tab: root });
    expect(programOf(workspace)).toEqual({
      settings: { root, includeDirs: [], macros: [], language, options },
      files: new Map(files.map(({ path, text }) => [path, { text }])),
    });
  });

  test('options that were stored under earlier names keep their effect', () => {
    const stored = (options) => fromJournal('id', JSON.stringify({ ...first, options })).workspace;
    const { options } = stored({
      'sdnode.dump': 't0: ch = EntryToken',
      'sdnode.pointerWidth': '32',
      'sdnode.mode': 'Wide',
      'predicates.rule': 'plain',
      'predicates.generations': 'Era',
      'hints.overridden': 'off',
      'records.filter': 'Desk',
    });
    expect(options).toEqual({
      dag: 't0: ch = EntryToken',
      'pointer-width': '32',
      'hw-mode': 'Wide',
      'all-lost-predicates': 'true',
      'generation-class': 'Era',
      hints: 'false',
      'records.filter': 'Desk',
    });
    expect(stored(options).options).toEqual(options);
    expect(stored({ 'predicates.rule': '', 'hints.overridden': '' }).options).toEqual({
      'all-lost-predicates': 'false',
      hints: 'true',
    });
  });

  test('format 2 is read, and written back the same', () => {
    const written = toJournal({ workspace: lamps, savedAt: 1790000000000 });
    expect(JSON.parse(written)).toEqual(JSON.parse(fixture('format-2.json')));
  });

  test.each([
    [{ language: '9' }],
    [{ files: [{ path: 'top.td' }] }],
    [{ options: { width: 32 } }],
    [{ files: null }],
    [{ repository: { name: '../x', ref: 'main' } }],
    [{ repository: { name: 'a/b', ref: '../../c/d/main' } }],
    [{ headers: '..' }],
    [{ files: [{ path: 'top.td', text: '', bytes: '*' }] }],
    [{ displaced: ['a.td'] }],
  ])('%j is damage', (change) => {
    expect(() => fromJournal('id', JSON.stringify({ ...first, ...change }))).toThrow('damaged');
  });

  test('an entry changes the stored files, but none that was saved after it', () => {
    const base = withFiles(lamps, [['late.td', { text: 'base' }]]);
    const edits = [
      ['rooms/top.td', { text: 'entry' }],
      ['late.td', { text: 'entry' }],
    ];
    const entry = toJournal(
      { workspace: withoutFile(withFiles(base, edits), 'lib/lamp.td'), savedAt: 5 },
      base,
    );
    const stored = { workspace: base, savedAt: 9, fileTimes: new Map([['late.td', 9]]) };
    const { files } = fromJournal('id', entry, stored).workspace;
    expect(Object.fromEntries(files)).toEqual({
      'rooms/top.td': { text: 'entry' },
      'late.td': { text: 'base' },
    });
  });
});

describe('links', () => {
  test('the fixture opens, and so does a link made of it', async () => {
    expect(withoutId(await readLink(String(fixture('link-2.txt')).trim()))).toEqual(
      withoutId(lamps),
    );
    expect(withoutId(await readLink(await linkFragment(lamps)))).toEqual(withoutId(lamps));
  });

  test('with a repository, only the edited files go along', async () => {
    const repository = { name: 'acme/lamps', ref: 'release/1.x' };
    const linked = await readLink(await linkFragment({ ...lamps, repository }));
    expect([linked.repository, ...linked.files.keys()]).toEqual([repository, 'rooms/top.td']);
  });

  test('a link that is cut short or mistyped is never taken for another', async () => {
    const link = await linkFragment(lamps);
    for (let at = 7; at < link.length - 2; at += 7) {
      await expect(readLink(link.slice(0, at))).rejects.toThrow('damaged');
      const mistyped = link.slice(0, at) + (link[at] === 'A' ? 'B' : 'A') + link.slice(at + 1);
      const read = await readLink(mistyped).catch(() => lamps);
      expect(withoutId(read)).toEqual(withoutId(lamps));
    }
  });

  test.each(['null', '[]', '{"format":2,"root":"gone.td","files":[]}'])(
    '%s is damage',
    async (json) => {
      await expect(readLink(`code=${deflateSync(json).toString('base64url')}`)).rejects.toThrow(
        'damaged',
      );
    },
  );
});

describe('zips', () => {
  const zipOf = async (files) => {
    const writer = new zip.ZipWriter(new zip.Uint8ArrayWriter(), { dataDescriptor: false });
    for (const [path, text] of Object.entries(files))
      await writer.add(path, new zip.TextReader(text));
    return Buffer.from(await writer.close());
  };
  /** Sets the size that the directory declares for the last file. */
  const declaring = (bytes, size) => {
    bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
    return bytes;
  };

  test('the fixture opens, and so does an export of it', async () => {
    for (const bytes of [fixture('export-2.zip'), await writeZip(lamps)]) {
      expect(withoutId((await open(bytes)).workspace)).toEqual(withoutId(lamps));
    }
  });

  test('any other is a folder of its .td files, without the folder that holds them all', async () => {
    const { folder } = await open(
      await zipOf({ 'p-main/a/x.td': 'def X;', 'p-main/x.cpp': '', 'p-main/.git/y.td': '' }),
    );
    expect(folder.paths.value).toEqual(['a/x.td']);
    expect(await (await folder.read('a/x.td')).text()).toBe('def X;');
  });

  test('one that is too large, or larger than it declares, is refused', async () => {
    const bytes = await zipOf({ 'x.td': ' '.repeat(1 << 20) });
    await expect(open(declaring(bytes, 200 << 20))).rejects.toThrow('more than 128 MiB');
    await expect((await open(declaring(bytes, 10))).folder.read('x.td')).rejects.toThrow('damaged');
  });

  test.each(['tdlab.json', 'TDLAB.JSON', 'tdlab.json/x.td', '__MACOSX/x.td', '../x.td'])(
    'a file named %s comes back from an export',
    async (path) => {
      const files = [path, 'tdlab-file.json'].map((it) => [it, { text: `// ${it}` }]);
      const workspace = withFiles(lamps, files);
      expect((await open(await writeZip(workspace))).workspace.files).toEqual(workspace.files);
    },
  );

  test.each(['{"name": "mine"}', 'no JSON'])(
    'a folder may have a tdlab.json of %s',
    async (text) => {
      const { folder } = await open(await zipOf({ 'x.td': 'def X;', 'tdlab.json': text }));
      expect(folder.paths.value).toEqual(['x.td']);
    },
  );

  test('no exported name leads out of the zip', async () => {
    const bytes = await writeZip(
      createWorkspace('', new Map([['../../x.td', { text: '' }]]), '', ''),
    );
    const entries = await new zip.ZipReader(new zip.Uint8ArrayReader(bytes)).getEntries();
    expect(entries.map(({ filename }) => filename)).toEqual(['tdlab.json', '__.._x-file.td']);
  });
});

test.each([
  ['folder-2.json', (bytes) => fromJournal('id', String(bytes)).workspace],
  ['folder-link-2.txt', (bytes) => readLink(String(bytes).trim())],
  ['folder-export-2.zip', async (bytes) => (await open(bytes)).workspace],
])("%s has a folder's edits, its removed file and its odd bytes", async (name, read) => {
  const workspace = await read(fixture(name));
  const { folder, files, removed } = workspace;
  const edited = [...files.keys()].filter((path) => isEdited(files.get(path)));
  expect([folder, edited.sort(), removed]).toEqual(['lamps', ['tdlab.json', 'top.td'], ['old.td']]);
  const saved = (file) => Buffer.from(bytesOf(file)).toString('latin1');
  expect(saved(files.get('top.td'))).toBe('// Größe\r\ndef Desk;\r\n');
  expect(files.get('lamp.td')).toEqual({ text: 'class Lamp;\n', original: 'class Lamp;\n' });
  const old = withRemovedFiles(workspace).files.get('old.td');
  expect([saved(old), isEdited(old)]).toEqual(['\xef\xbb\xbfdef Old;\n', false]);
});
