// Every change to the files can be undone in order, and no undo loses what was typed since.
import { expect, test, visit } from './fixtures.js';

const FILES = {
  'a.td': 'def A;\n',
  'b.td': 'def B;\n',
  'top.td': 'include "a.td"\ninclude "b.td"\n',
};
const treeItems = ({ page }) => page.locator('.tree-label');

async function rename(playground, name) {
  await playground.button('Rename file').click();
  await playground.page.getByRole('textbox', { name: 'File name' }).fill(name);
  await playground.page.keyboard.press('Enter');
  await expect(playground.fileTab(name)).toBeVisible();
}

test('removals come back in order, after their notices and after a reload', async ({
  playground,
  page,
}) => {
  await playground.openFiles(FILES);
  await playground.button('Remove file').dblclick();
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByRole('alert')).toContainText('saved in this browser');
  await expect(playground.fileTab(/td/)).toHaveText(['a.td']);
  await page.reload();

  await playground.button('Undo: Removed b.td').click();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(playground.fileTab(/td/)).toHaveText(['a.td', 'b.td', 'top.tdroot']);
  await expect(playground.names).toHaveText(['A', 'B']);
  await expect(playground.button('Nothing to undo')).toBeFocused();
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect(treeItems(playground)).toHaveText(['a.td', 'b.td']);
});

test('holding Delete removes one file, and the list goes back several steps', async ({
  playground,
  page,
}) => {
  await playground.openFiles(FILES);
  await page.getByRole('tree').press('Home');
  for (let repeats = 0; repeats < 4; repeats++) await page.keyboard.down('Delete');
  await page.keyboard.up('Delete');
  await expect(treeItems(playground)).toHaveText(['b.td', 'top.td']);
  await rename(playground, 'main.td');
  await playground.openFiles({ 'b.td': 'def Other;' });
  await expect(playground.editor).toHaveText('def Other;');

  await playground.button('History').click();
  await expect(page.locator('.history span')).toHaveText([
    'Replaced b.td',
    'Renamed top.td to main.td',
    'Removed a.td',
    'Opened top.td',
  ]);
  await playground.button('Undo 3 steps').click();
  await expect(treeItems(playground)).toHaveText(Object.keys(FILES));
  await expect(playground.names).toHaveText(['A', 'B']);
});

test('undoing a removal leaves what was typed since', async ({ playground, page }) => {
  await playground.openFiles({ 'a.td': 'def Old;' });
  await playground.button('Remove file').click();
  await playground.append('def New;');
  await playground.button('Undo').click();
  await expect(page.getByRole('alert')).toContainText('the text from before is in a-restored.td');
  await expect(playground.editor).toHaveText('def New;');
  await page.getByRole('treeitem', { name: 'a-restored.td' }).click();
  await expect(playground.editor).toHaveText('def Old;');
});

test('opening something in the place of the workspace is undone and redone', async ({
  playground,
}) => {
  await playground.openFiles({ 'a.td': 'def Mine;' });
  await playground.openExample('records/encodings');
  await playground.setText('def Typed;');
  await playground.page.getByRole('button', { name: /^Undo: Opened/ }).click();
  await expect(playground.names).toHaveText(['Mine']);
  await playground.page.getByRole('button', { name: /^Redo: Opened/ }).click();
  await expect(playground.names).toHaveText(['Typed']);
});

test('a renamed file keeps the undo of its typing', async ({ playground }) => {
  await playground.openFiles({ 'a.td': 'def A;' });
  await playground.append('def Typed;');
  await rename(playground, 'b.td');
  await expect(playground.editor).toHaveAttribute('aria-label', 'b.td');
  await expect(playground.button('Outline')).toBeVisible();
  await playground.editor.press('ControlOrMeta+z');
  await expect(playground.names).toHaveText(['A']);
  await expect(playground.fileTab(/td/)).toHaveText(['b.td']);

  await playground.button('Undo: Renamed a.td to b.td').click();
  await expect(playground.fileTab(/td/)).toHaveText(['a.td']);
  await playground.editor.press('ControlOrMeta+Shift+z');
  await expect(playground.names).toHaveText(['A', 'Typed']);
});

test('a renaming by F2 is undone in one step', async ({ playground, page }) => {
  await playground.openFiles({ 'a.td': 'class Lamp;\nclass Lights;\ndef Desk : Lamp;' });
  await expect(playground.button('Outline')).toBeVisible();
  await playground.find('Lamp');
  await page.keyboard.press('F2');
  await expect(page.getByLabel('New name')).toBeFocused();
  await page.keyboard.type('Light');
  await page.keyboard.press('Enter');
  await expect(playground.editor).toBeFocused();
  const renamed = 'class Light;\nclass Lights;\ndef Desk : Light;';
  expect(String(await playground.download())).toBe(renamed);
  await playground.editor.press('ControlOrMeta+z');
  expect(String(await playground.download())).toBe(renamed.replaceAll('Light;', 'Lamp;'));
});

test('a second tab undoes what the first removed', async ({ playground, context }) => {
  await playground.openFiles(FILES);
  await playground.saved();
  const second = await visit(await context.newPage());
  await playground.button('Remove file').click();
  await expect(treeItems(second)).toHaveText(['a.td', 'b.td']);
  await second.button('Undo: Removed top.td').click();
  await expect(treeItems(playground)).toHaveText(Object.keys(FILES));
  await expect(playground.button('Redo: Removed top.td')).toBeVisible();
});
