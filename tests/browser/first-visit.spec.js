// A first visit: an instruction's card, one thing to change, and three ways on.
import { violations } from './axe.js';
import { expect, needs, PACKED_LLVM, test } from './fixtures.js';

test.use({ isFirstVisit: true });

const opcode = (playground, bits) => playground.button(`Bits 15-12: ${bits}`);
const welcome = (page) => page.getByRole('complementary', { name: 'Welcome' });

async function changeOpcode(playground, bits) {
  await playground.button('Change the opcode of ADD').press('Enter');
  await expect(playground.editor).toBeFocused();
  await playground.page.keyboard.type(bits);
}

test('the card follows the opcode, and says when it is another’s', async ({ playground, page }) => {
  await expect(opcode(playground, '0001')).toBeInViewport();
  await expect(playground.editor.getByText('Change 0b0001')).toBeInViewport();
  await changeOpcode(playground, '1101');
  await expect(opcode(playground, '1101')).toBeVisible();

  await changeOpcode(playground, '0010');
  await expect(playground.viewTab('Instructions')).toHaveAccessibleName('Instructions 1 error');
  await expect(page.locator('.machine-card')).toContainText('cannot be told apart');
  expect(await violations(page)).toEqual([]);

  await playground.saved();
  await page.reload();
  await expect(opcode(playground, '0010')).toBeVisible();
  await expect(welcome(page)).toBeHidden();
});

test('the welcome leads to the tour, and stays dismissed', async ({ playground, page }) => {
  await page.getByRole('link', { name: 'Learn TableGen' }).click();
  await expect(page).toHaveURL(/\/tour\/$/);
  await page.goBack();
  await playground.button('Dismiss the welcome').click();
  await page.reload();
  await expect(opcode(playground, '0001')).toBeVisible();
  await expect(welcome(page)).toBeHidden();
});

test('one’s own files open on their records', async ({ playground, page }) => {
  await page.getByRole('button', { name: 'Open your files' }).click();
  await expect(page.getByRole('dialog', { name: 'Open' })).toBeVisible();
  await playground.openFiles({ 'lamp.td': 'def Desk;' });
  await expect(playground.names).toHaveText(['Desk']);
  await expect(welcome(page)).toBeHidden();
});

test('one of MLIR’s dialects opens from the site itself', async ({ playground, page }) => {
  needs(PACKED_LLVM);
  await page.getByRole('button', { name: 'Try LLVM’s or MLIR’s' }).click();
  await expect(playground.button('RISCV')).toBeVisible();
  expect(await violations(page)).toEqual([]);
  await playground.button('Func').click();
  await expect(playground.fileTab('FuncOps.td')).toBeVisible();
  await expect(page.getByRole('option', { name: 'func.return' })).toBeVisible();
});

test('a phone shows the card first, and the way to the opcode', async ({ playground, page }) => {
  await page.setViewportSize({ width: 390, height: 780 });
  await expect(opcode(playground, '0001')).toBeInViewport();
  await changeOpcode(playground, '1101');
  await playground.button('Results').click();
  await expect(opcode(playground, '1101')).toBeInViewport();
});
