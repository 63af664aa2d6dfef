// Several files, the gallery, and keeping the user's work.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, visit } from './fixtures.js';

const FILES = {
  'part.td': 'class Part { int Size = 1; }\ndef Spare : Part;\n',
  'top.td': 'include "part.td"\ndef Whole : Part;\n',
};

test('dropped files open together, under the one that includes the rest', async ({
  playground,
  page,
}) => {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, FILES);
  await playground.editor.dispatchEvent('dragenter', { dataTransfer });
  await expect(page.getByText('Drop .td files')).toBeVisible();
  await playground.editor.dispatchEvent('drop', { dataTransfer });

  await expect(playground.fileTab(/td/)).toHaveText(['part.td', 'top.tdroot']);
  await expect(playground.names).toHaveText(['Spare', 'Whole']);
  await expect(page.getByText('Drop .td files')).toBeHidden();
});

test('a dropped folder gives its .td files, under their paths', async ({
  playground,
  page,
}, info) => {
  const folder = info.outputPath('Toy');
  mkdirSync(join(folder, 'lib'), { recursive: true });
  writeFileSync(join(folder, 'lib/part.td'), FILES['part.td']);
  writeFileSync(join(folder, 'top.td'), FILES['top.td'].replace('part', 'lib/part'));
  writeFileSync(join(folder, 'Toy.cpp'), 'int main() {}');
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devtools.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  }
  await expect(playground.fileTab(/./)).toHaveText(['lib/part.td', 'top.tdroot']);
  await expect(playground.names).toHaveText(['Spare', 'Whole']);
});

test('an included file is edited in its tab, and can be made the root', async ({ playground }) => {
  await playground.openFiles(FILES);
  await playground.fileTab('part.td').click();
  await playground.replace('1', '7');
  await expect(playground.record('Whole')).toContainText('Size = 7');

  await playground.fileTab('top.td').click();
  await playground.fileTab('part.td').click();
  await playground.editor.press('ControlOrMeta+z');
  await expect(playground.record('Whole')).toContainText('Size = 1');

  await playground.button('Make root').click();
  await expect(playground.names).toHaveText(['Spare']);
});

test('a missing include is mended by adding, creating or renaming a file', async ({
  playground,
  page,
}) => {
  await playground.openFiles({ 'top.td': `${FILES['top.td']}include "lib/more.td"` });
  await expect(playground.problems.first()).toContainText('part.td');
  await playground.openFiles({ 'part.td': FILES['part.td'] });
  await expect(playground.problems).toContainText(['lib/more.td']);

  const name = page.getByRole('textbox', { name: 'File name' });
  await playground.button('New file').click();
  await name.fill('top.td');
  await name.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('already a file');
  await name.fill('more.td');
  await name.press('Enter');
  await playground.setText('def More;');
  await playground.button('Rename file').click();
  await name.fill('lib/more.td');
  await name.press('Enter');
  await expect(playground.names).toHaveText(['Spare', 'Whole', 'More']);
});

test('removing or replacing a file can be undone', async ({ playground, page }) => {
  await playground.openFiles(FILES);
  await playground.button('Remove file').click();
  await expect(playground.names).toHaveText(['Spare']);
  await playground.button('Undo').click();
  await expect(playground.names).toHaveText(['Spare', 'Whole']);

  await playground.openFiles({ 'top.td': 'def Other;' });
  await expect(page.getByRole('alert')).toContainText('Replaced top.td');
  await expect(playground.names).toHaveText(['Other']);
  await playground.button('Undo').click();
  await expect(playground.names).toHaveText(['Spare', 'Whole']);
});

test('edits survive opening an example, which itself stays as it was', async ({
  playground,
  page,
}) => {
  const first = await playground.editor.textContent();
  await playground.setText('def Precious;');
  await playground.openExample('records/toy-instructions');
  await expect(playground.editor).toHaveText(first);

  await playground.button('Gallery').click();
  await page.getByRole('button', { name: /^A toy instruction set \(edited\)/ }).click();
  await expect(playground.names).toHaveText(['Precious']);
});

test('edits survive a reload that follows at once', async ({ playground, page }) => {
  await playground.openFiles(FILES);
  await playground.append('def Late;');
  await page.reload();
  await expect(playground.names).toHaveText(['Spare', 'Whole', 'Late']);
});

test('a second tab follows the first, so that neither loses an edit', async ({
  playground,
  context,
}) => {
  await playground.setText('def One;');
  await playground.page.reload();
  const second = await visit(await context.newPage());
  await second.append('def Two;');
  await expect(playground.names).toHaveText(['One', 'Two']);
  await playground.append('def Three;');
  await expect(second.names).toHaveText(['One', 'Two', 'Three']);
});

test('work in format 1 opens; work in a newer format is left alone', async ({
  playground,
  page,
}) => {
  const stored = {
    'tdlab.workspace.old': readFileSync(
      new URL('../storage/format-1.json', import.meta.url),
      'utf8',
    ),
    'tdlab.workspace.new': '{"format":2}',
    'tdlab.open': 'old',
  };
  await page.evaluate((stored) => void Object.assign(localStorage, stored), stored);
  await page.reload();
  await expect(playground.record('Desk')).toContainText('Watts = 40');
  await expect(page.getByRole('combobox', { name: 'Language' })).toHaveValue('trunk');

  await playground.append('def More;');
  await playground.button('Gallery').click();
  await expect(page.getByRole('dialog')).toContainText('1 workspace damaged or saved by a newer');
  expect(await page.evaluate(() => localStorage['tdlab.workspace.new'])).toBe('{"format":2}');
});

test('when storage is full the page says so, and still holds the work', async ({
  playground,
  page,
}) => {
  await playground.openFiles({ 'big.td': `def Big;\n${`// ${'x'.repeat(96)}\n`.repeat(60_000)}` });
  await expect(playground.source).toContainText('storage is full or blocked');
  await playground.openExample('records/encodings');
  await playground.button('Gallery').click();
  await page.getByRole('button', { name: /^big\.td/ }).click();
  await expect(playground.names).toHaveText(['Big']);
});
