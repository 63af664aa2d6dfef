// What leaves the page is whole: tables, zips, links, patches, and files that are saved in place.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as zip from '@zip.js/zip.js';
import { expect } from './fixtures.js';
import { CHECKOUT, test, TOY, writeFiles } from './repository.js';

const treeItem = (page, name) => page.getByRole('treeitem', { name });

async function namesIn(bytes) {
  const entries = await new zip.ZipReader(
    new zip.Uint8ArrayReader(new Uint8Array(bytes)),
  ).getEntries();
  return entries.map(({ filename }) => filename).sort();
}

async function rename(playground, name) {
  await playground.button('Rename file').click();
  await playground.page.getByRole('textbox', { name: 'File name' }).fill(name);
  await playground.button('Rename').click();
}

async function exportedPatch(playground) {
  await playground.button('Share').click();
  const patch = await playground.download(playground.button('Export a patch'));
  await playground.button('Close').click();
  return patch;
}

/** A folder of the browser's private file system, which gives the same handles as its picker. */
function diskOf(page) {
  const act = (verb, name, bytes) =>
    page.evaluate(
      async ([verb, name, bytes]) => {
        const top = await navigator.storage.getDirectory();
        const folder = await top.getDirectoryHandle('toy', { create: true });
        window.showDirectoryPicker = async () => folder;
        if (verb === 'remove') return folder.removeEntry(name);
        const file = await folder.getFileHandle(name, { create: verb === 'write' });
        if (verb === 'read') return [...new Uint8Array(await (await file.getFile()).arrayBuffer())];
        const stream = await file.createWritable();
        await stream.write(new Uint8Array(bytes));
        await stream.close();
      },
      [verb, name, bytes],
    );
  return {
    read: async (name) => Buffer.from(await act('read', name)),
    write: (name, content) => act('write', name, [...Buffer.from(content)]),
    remove: (name) => act('remove', name),
    async open(playground) {
      await playground.button('Open').click();
      await page.getByRole('button', { name: 'edited in place' }).click();
    },
    refocus: () => page.evaluate(() => dispatchEvent(new Event('focus'))),
  };
}

const FORMS = {
  'a byte-order mark': (text) => Buffer.from(`\ufeff${text}`),
  'Latin-1': (text) => Buffer.from(text, 'latin1'),
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
};
const TEXT =
  'class Lamp; def Desk : Lmap; // Größe\r\n// café\rdef Floor : Lmap;\ndef Hall : Lamb;\n';

for (const [name, encode] of Object.entries(FORMS)) {
  test(`a file with ${name} is fixed and saved in place as it was read`, async ({
    playground,
    page,
  }) => {
    const disk = diskOf(page);
    await disk.write('top.td', encode(TEXT));
    await disk.open(playground);
    await expect(playground.source.locator('.cm-lintRange-error').first()).toHaveText('Lmap');
    const fix = playground.problems.getByRole('button', { name: /^Fix/ }).first();
    await fix.click();
    await playground.button('Save to folder').click();
    await expect(page.getByRole('alert')).toContainText('Saved top.td to toy');
    expect(await disk.read('top.td')).toEqual(encode(TEXT.replaceAll('Lmap', 'Lamp')));

    await playground.settled();
    await fix.click();
    await playground.saved();
    await page.reload();
    await expect(playground.names).toHaveText(['Desk', 'Floor', 'Hall']);
    const fixed = encode(TEXT.replaceAll(/Lmap|Lamb/g, 'Lamp'));
    expect(await playground.download()).toEqual(fixed);
    await playground.button('Save to folder').click();
    await expect(page.getByRole('alert')).toContainText('Saved top.td to toy');
    expect(await disk.read('top.td')).toEqual(fixed);
  });
}

test('a fix lands in its place in pasted text that begins with a mark', async ({ playground }) => {
  await playground.setText('\ufeffclass Lamp; def Desk : Lmap;');
  await playground.problems.getByRole('button', { name: /^Fix/ }).click();
  expect(String(await playground.download())).toBe('\ufeffclass Lamp; def Desk : Lamp;');
});

test('a baseline keeps bytes that are not UTF-8, so only what is edited differs', async ({
  playground,
}) => {
  await playground.openFiles({ 'a.td': Buffer.from('def A { string S = "Größe"; }\n', 'latin1') });
  await playground.showView('Diff');
  await playground.button('Pin baseline').click();
  await playground.append('def B;');
  await expect(playground.results.locator('.diff-change')).toHaveText(['+B']);
});

test("an open folder's new and deleted files are followed", async ({ playground, page }) => {
  const disk = diskOf(page);
  await disk.write('top.td', 'include "part.td"\ndef Top;\n');
  await disk.write('part.td', 'def One;\n');
  await disk.open(playground);
  await expect(playground.names).toHaveText(['One', 'Top']);

  await disk.remove('part.td');
  await disk.write('new.td', 'def New;\n');
  await disk.refocus();
  await expect(page.getByRole('treeitem')).toHaveText([/new\.td/, /top\.td/]);
  await expect(playground.problems).toContainText(['cannot find part.td']);

  await disk.write('part.td', 'def Back;\n');
  await disk.refocus();
  await expect(playground.names).toHaveText(['Back', 'Top']);
});

test('a zip has all of a folder; it and a link know the edits, whose patch git applies', async ({
  playground,
  page,
  stranger,
}, info) => {
  const fragment = `${TOY}/ToyInstrInfo.td`;
  const latin1 = (name) => Buffer.from(`// Größe\ndef ${name} : Inst;\n`, 'latin1');
  const filler = Array.from({ length: 110 }, (_, n) => [`more/f${n}.td`, '']);
  const files = { ...CHECKOUT, ...Object.fromEntries(filler), [fragment]: latin1('Add') };
  const folder = writeFiles(info.outputPath('checkout'), files);
  await playground.openFolder(folder, 'ToyInstrInfo.td');
  await playground.replace('Add', 'Sub');
  await rename(playground, `${TOY}/Elsewhere.td`);
  await rename(playground, fragment);
  await expect(playground.fileTab('ToyInstrInfo.td')).toContainText('edited');

  const buffer = await playground.download(playground.button('Export all files'));
  const listed = Object.keys(files).filter((path) => path.endsWith('.td'));
  expect(await namesIn(buffer)).toEqual([...listed, 'tdlab.json'].sort());
  const patch = await exportedPatch(playground);

  const linked = await stranger(await playground.link());
  const zipped = await stranger();
  const chosen = { name: 'toy.zip', mimeType: 'application/zip', buffer };
  await zipped.page.locator('#file-picker').setInputFiles(chosen);
  for (const other of [linked, zipped]) {
    await expect(other.names).toHaveText(['Sub']);
    await expect(other.button('Show 1 edited file')).toBeVisible();
    expect(await exportedPatch(other)).toEqual(patch);
  }

  await test.step('after a reload, the zip says what it lacks', async () => {
    await playground.saved();
    await page.reload();
    await playground.download(playground.button('Export all files'));
    await expect(page.getByRole('alert')).toContainText('The zip has only 5 of 117 files');
    await playground.button('Open it again').click();
    const whole = page.waitForEvent('download');
    await page.locator('input[webkitdirectory]').setInputFiles(folder);
    expect(await namesIn(readFileSync(await (await whole).path()))).toHaveLength(118);
  });

  execFileSync('git', ['-c', 'core.autocrlf=false', 'apply'], { cwd: folder, input: patch });
  expect(readFileSync(join(folder, fragment))).toEqual(latin1('Sub'));
});

test('an unedited header outside the root’s folder is evaluated from its bytes', async ({
  playground,
}, info) => {
  const files = {
    'lib/Top.td': 'include "../include/Word.td"\nforeach n = [!size(Word)] in def Size#n;\n',
    'include/Word.td': Buffer.from('defvar Word = "Größe";\n', 'latin1'),
  };
  await playground.openFolder(writeFiles(info.outputPath('tree'), files));
  await expect(playground.names).toHaveText(['Size5']);
});

test('a patch for another file of the same name changes nothing', async ({
  playground,
  page,
}, info) => {
  const files = {
    'one/ops.td': 'def A;\n',
    'one/top.td': 'include "ops.td"\n',
    'two/ops.td': 'def A;\n',
  };
  await playground.openFolder(writeFiles(info.outputPath('twins'), files));
  await treeItem(page, 'top.td').click();
  await expect(playground.fileTab('top.td')).toContainText('root');
  await playground.showView('Diff');
  await playground.button('Patch').click();
  const apply = async (path) => {
    const patch = `--- a/${path}\n+++ b/${path}\n@@ -1 +1 @@\n-def A;\n+def B;\n`;
    await playground.results.getByRole('textbox', { name: 'Unified diff' }).fill(patch);
    await playground.button('Apply patch').click();
  };
  await apply('two/ops.td');
  await expect(playground.results.getByRole('alert')).toContainText('passed over two/ops.td');
  await apply('one/ops.td');
  await expect(playground.results.locator('.diff-change')).toHaveText(['+B', '−A']);
});

test('a table is saved with the column that is typed, and with none that is misspelt', async ({
  playground,
  page,
}) => {
  await playground.setText('def A { int Size = 4; bits<64> Mask = -1; }');
  await playground.button('Table').click();
  await playground.button('Remove the column Mask').click();
  const [add, status] = [page.getByLabel('Add a column'), playground.results.getByRole('status')];
  await add.fill('Maks');
  await playground.button('CSV').click();
  await expect(status).toHaveText(
    'Nothing was saved: no record has a field Maks; did you mean Mask?',
  );
  await add.fill('Mask');
  expect(String(await playground.download(playground.button('CSV')))).toBe(
    `"NAME","Size","Mask"\r\n"A",4,"'18446744073709551615"\r\n`,
  );
  await expect(page.locator('.record-headings > *')).toHaveText(['Name', 'Size', 'Mask']);
  await playground.replace('Size', 'Sizes');
  await expect(status).toHaveText('No record has a field Size; did you mean Sizes?');
});

test('a table that is saved during an evaluation has every row', async ({
  playground,
  page,
  mock,
}) => {
  // The evaluation shows its records so far, and cannot end while this header is held back.
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/Late.td', async (route) => {
    await held;
    await route.fulfill({
      body: 'def Last { int N = -1; }',
      headers: { 'Access-Control-Allow-Origin': '*' },
    });
  });
  mock.repositories['llvm/llvm-project/old'] = CHECKOUT;
  await playground.button('Settings').click();
  await page.getByLabel('Headers').fill('old');
  await playground.button('Apply').click();
  await playground.setText('include "llvm/IR/Core.td"\ndef First { int N = 0; }\n');
  await playground.button(`Fetch from ${mock.host}`).click();
  await page.getByText('With includes').click();
  await playground.button('Table').click();
  await expect(page.locator('.record-headings > *')).toHaveText(['Name', 'N']);

  await playground.editor.press('ControlOrMeta+End');
  await page.keyboard.insertText(
    'foreach i = 1...200000 in def R#i { int N = i; }\ninclude "llvm/Late.td"\n',
  );
  await expect(playground.record('R1')).toBeVisible();
  const saved = playground.download(playground.button('JSON'));
  await expect(playground.results.getByRole('status')).toContainText('will be saved once');
  release();
  const rows = JSON.parse(await saved);
  expect([rows.length, rows.at(-1)]).toEqual([200_002, { NAME: 'Last', N: -1 }]);
});
