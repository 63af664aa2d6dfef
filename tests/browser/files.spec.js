// Several files: their tabs, their tree, and dropping them.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './fixtures.js';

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
  await expect(page.getByRole('treeitem')).toHaveText(['lib', 'part.td', 'top.tdroot']);
  await expect(playground.names).toHaveText(['Spare', 'Whole']);

  const tree = page.getByRole('tree');
  for (const key of ['ArrowUp', 'Enter']) await tree.press(key);
  await expect(playground.fileTab(/./)).toHaveText(['top.tdroot', 'part.td']);
  await playground.fileTab('part.td').press('Delete');
  await expect(playground.fileTab(/./)).toHaveText(['top.tdroot']);
  for (const key of ['p', 'Delete']) await tree.press(key);
  await expect(playground.problems.first()).toContainText('cannot find lib/part.td');
  await playground.button('Undo').click();
  await expect(playground.problems).toHaveCount(0);
  for (const key of ['Home', 'ArrowLeft']) await tree.press(key);
  await expect(page.getByRole('treeitem')).toHaveText(['lib', 'top.tdroot']);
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

test('a file that is included by way of .. is still the one that is edited', async ({
  playground,
}) => {
  await playground.openFiles({ 'a/top.td': 'include "../b/part.td"', 'b/part.td': 'def A;' });
  await playground.fileTab('part.td').click();
  await playground.setText('def B;');
  await expect(playground.names).toHaveText(['B']);
});
