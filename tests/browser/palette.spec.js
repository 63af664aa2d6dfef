// The command palette reaches everything by the keyboard.
import { expect, test } from './fixtures.js';

test('it runs the commands of the page', async ({ playground, page }) => {
  for (const title of ['Settings', 'Share', 'History', 'Gallery', 'Go to file']) {
    await playground.command(title);
    await expect(page.getByRole('dialog', { name: title })).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  await playground.command('theme');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  const zip = page.waitForEvent('download');
  await playground.command('export zip');
  expect((await zip).suggestedFilename()).toMatch(/\.zip$/);

  const language = page.getByRole('combobox', { name: 'Language' });
  await playground.command('llvm 23');
  await expect(language).toHaveValue('23');
  await playground.command('undo');
  await expect(language).toHaveValue('22');
});

test('it runs the editor’s, and gives the focus back', async ({ playground, page }) => {
  await playground.setText('def   Desk{int Watts=40;}');
  await expect(playground.button('Format')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('dialog').getByRole('combobox').fill('no such thing');
  await expect(page.getByRole('dialog')).toContainText('Nothing matches.');
  await page.keyboard.press('Escape');
  await expect(playground.editor).toBeFocused();

  await playground.command('format');
  await expect(playground.editor).toContainText('def Desk { int Watts = 40; }');
  await expect(playground.editor).toBeFocused();
});

test('it opens views, files and records', async ({ playground, page }) => {
  await playground.openFiles({
    'room.td': 'include "lamps.td"\ndef DeskLamp : Lamp;\ndef Desk;\ndef Share;',
    'lamps.td': 'class Lamp;',
  });
  await playground.command('lamps.td');
  await expect(playground.editor).toHaveText('class Lamp;');
  await playground.command('legality');
  await expect(page.getByRole('tabpanel', { name: 'Legality' })).toBeVisible();
  await playground.command('second diff');
  await expect(page.getByRole('tabpanel', { name: 'Diff' })).toBeVisible();

  const heading = page
    .getByRole('tabpanel', { name: 'Records' })
    .getByRole('heading', { level: 2 });
  await playground.command('Desk');
  await expect(heading).toHaveText(/\bDesk$/);
  // A record may be called as a command is.
  await playground.command('go to a record');
  await page.getByRole('dialog', { name: 'Go to a record' }).getByRole('combobox').fill('Share');
  await page.keyboard.press('Enter');
  await expect(heading).toHaveText(/\bShare$/);
});

test('it opens examples, saved work and lessons', async ({ playground, page }) => {
  await playground.openFiles({ 'reading-room.td': 'def Desk;' });
  await playground.command('example small machine');
  await expect(playground.fileTab('a-small-machine.td')).toBeVisible();
  await playground.command('reading-room');
  await expect(playground.names).toHaveText(['Desk']);
  await playground.command('lesson foreach');
  await expect(page).toHaveURL(/\/tour\/#foreach$/);
});
