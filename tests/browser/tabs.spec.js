// Two browser tabs on one workspace: they share its files, and each keeps its own place in them.
import { expect, visit } from './fixtures.js';
import { test, TOY } from './repository.js';

const FILES = { 'a.td': 'def A;\n', 'top.td': 'include "a.td"\ndef Top;\n' };
const openFile = ({ page }) =>
  page.getByRole('tablist', { name: 'Files' }).getByRole('tab', { selected: true });

async function secondTab(playground) {
  await playground.saved();
  return visit(await playground.page.context().newPage());
}

test('edits made unheard are joined; only a clash makes a copy', async ({ playground, page }) => {
  await playground.setText('def One;');
  const second = await secondTab(playground);
  await second.append('def Two;');
  await expect(playground.names).toHaveText(['One', 'Two']);

  await second.page.evaluate(() => (BroadcastChannel.prototype.postMessage = () => undefined));
  await second.append('def Unheard;');
  await second.saved();
  await playground.append('def Three;');
  for (const tab of [playground, second]) {
    await expect(tab.names).toHaveText(['One', 'Two', 'Unheard', 'Three']);
  }
  await expect(page.getByRole('tree')).toBeHidden();

  await second.setText('def Theirs;');
  await second.saved();
  await playground.setText('def Mine;');
  await expect(page.getByRole('alert')).toContainText('Another tab changed the same text');
  await expect(second.names).toHaveText(['Mine']);
  await page.getByRole('treeitem', { name: 'other-tab' }).click();
  await expect(playground.editor).toHaveText('def Theirs;');
});

test('typing in both at once gives one text, with all that was typed', async ({ playground }) => {
  await playground.setText('// first \n\n// second ');
  const second = await secondTab(playground);
  await playground.editor.press('ControlOrMeta+Home');
  await playground.editor.press('End');
  await second.editor.press('ControlOrMeta+End');
  const typed = 'the quick brown fox jumps over the lazy dog';
  await Promise.all(
    [playground, second].map(({ page }) => page.keyboard.type(typed, { delay: 40 })),
  );
  for (const tab of [playground, second]) {
    await expect(tab.editor).toHaveText(`// first ${typed}// second ${typed}`);
    await expect(tab.page.getByRole('tree')).toBeHidden();
  }
});

test('each keeps its file, view and filter, through a reload and a renaming', async ({
  playground,
  page,
}) => {
  await playground.openFiles(FILES);
  const second = await secondTab(playground);
  await playground.fileTab('a.td').click();
  await playground.results.getByRole('searchbox').fill('Top');
  await playground.append('def More;');
  await expect(second.names).toHaveText(['A', 'More', 'Top']);
  await playground.openExample('records/encodings');
  await second.page.reload();
  await expect(openFile(second)).toContainText('top.td');
  await expect(second.names).toHaveText(['A', 'More', 'Top']);

  await page.getByRole('button', { name: /^Undo: Opened/ }).click();
  await expect(openFile(playground)).toContainText('a.td');
  await playground.fileTab('top.td').click();
  await playground.button('Rename file').click();
  await page.getByRole('textbox', { name: 'File name' }).fill('main.td');
  await page.keyboard.press('Enter');
  await expect(openFile(second)).toHaveText('main.tdroot');
});

test('in a repository each keeps the root of its own file', async ({ playground, page }) => {
  await playground.fetch(`acme/llvm@v1:${TOY}/ToyInstrInfo.td`);
  await expect(playground.names).toHaveText(['Add']);
  await playground.append('def Sub;');
  const second = await secondTab(playground);
  await second.page.keyboard.press('ControlOrMeta+p');
  await second.page
    .getByRole('combobox', { name: 'Part of a file' })
    .fill('llvm/lib/Target/Other/OtherOps.td');
  await second.page.keyboard.press('Enter');
  await expect(second.names).toHaveText(['Jump']);
  await expect(page.getByRole('treeitem', { name: 'Other.td' })).toBeVisible();
  await second.saved();
  await expect(playground.names).toHaveText(['Add', 'Sub']);
  await page.reload();
  await expect(playground.names).toHaveText(['Add', 'Sub']);
});

test('a workspace that the other tab deletes is not said to be saved, and can be kept', async ({
  playground,
  page,
}) => {
  await playground.openFiles(FILES);
  const second = await secondTab(playground);
  await second.openExample('records/encodings');
  await second.button('Gallery').click();
  second.page.once('dialog', (dialog) => dialog.accept());
  await second.button('Delete top.td').click();
  await expect(page.getByRole('alert')).toContainText('was deleted');
  await expect(page.locator('[data-saving]')).toHaveText('Not saved');

  await playground.button('Keep it').click();
  await playground.saved();
  await page.reload();
  await expect(playground.names).toHaveText(['A', 'Top']);
});
