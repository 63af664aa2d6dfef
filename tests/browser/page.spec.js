// The page as a whole: its gallery, its themes, a phone's width, and the keyboard.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../optional.js';
import { violations } from './axe.js';
import { expect, needs, PACKED_LLVM, test } from './fixtures.js';

const folder = join(ROOT, 'examples/records');
for (const file of readdirSync(folder)) {
  const name = file.replace(/^\d+-|\.td$/g, '');
  test(`the example ${name} opens`, async ({ playground }) => {
    if (readFileSync(join(folder, file), 'utf8').includes('include "llvm/')) needs(PACKED_LLVM);
    await playground.openExample(`records/${name}`);
    await expect(playground.fileTab(`${name}.td`)).toBeVisible();
    await expect(playground.results.locator('.record-field').first()).toBeVisible();
    const mistakes = playground.source.locator('.problems :is(.problem-error, .problem-warning)');
    await expect(mistakes).toHaveCount(name === 'mistakes' ? 3 : 0);
  });
}

test('the site asks for nothing outside its own path', async ({ playground, page, context }) => {
  const asked = [];
  context.on('request', (request) => asked.push(request.url()));
  await page.reload();
  await playground.settled();
  expect(asked.length).toBeGreaterThan(3);
  expect(asked.filter((url) => !url.startsWith(process.env.TDLAB_SITE))).toEqual([]);
});

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ playground, page }) => {
    await page.emulateMedia({ colorScheme });
    await playground.openExample('records/mistakes');
    await expect(playground.record('Earth')).toContainText('Moons');
    await playground.button('Show files').click();
    await expect(page.getByRole('tree')).toBeVisible();
    expect(await violations(page)).toEqual([]);
    // Each theme takes half of the dialogs, which share their colours.
    const openers = {
      light: ['Gallery', 'Share', 'Go to file', 'All views'],
      dark: ['Open', 'Settings', 'History', 'Commands'],
    };
    for (const opener of openers[colorScheme]) {
      await playground.button(opener).click();
      await expect(page.getByRole('dialog')).toBeVisible();
      expect(await violations(page)).toEqual([]);
      await page.keyboard.press('Escape');
      await expect(playground.button(opener)).toBeFocused();
    }
  });
}

test('the theme follows the system until it is switched, and is then kept', async ({
  playground,
  page,
}) => {
  const body = page.locator('body');
  const white = 'rgb(255, 255, 255)';
  await expect(body).toHaveCSS('background-color', white);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(body).not.toHaveCSS('background-color', white);
  await playground.button('Switch between light and dark').click();
  await page.reload();
  await expect(body).toHaveCSS('background-color', white);
});

test('at 390 px one pane shows at a time, and nothing overflows', async ({ playground, page }) => {
  await page.setViewportSize({ width: 390, height: 780 });
  await expect(playground.results).toBeHidden();
  for (const control of await page.locator('header button:not(.turn-button)').all()) {
    await expect(control).toBeInViewport({ ratio: 1 });
  }
  for (const opener of ['Open', 'Gallery', 'Share', 'Settings', 'History', 'Commands']) {
    await playground.button(opener).click();
    const body = page.locator('.dialog-body');
    expect(await body.evaluate((it) => it.scrollWidth - it.clientWidth), opener).toBe(0);
    await playground.button('Close').click();
  }
  await playground.button('Files').click();
  await page.getByRole('treeitem').click();
  await expect(playground.editor).toBeVisible();
  await playground.button('Results').click();
  await expect(playground.source).toBeHidden();
  const list = playground.results.getByRole('list');
  expect(await list.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  await playground.record('ADDri').getByTitle('Go to').first().click();
  await expect(playground.editor).toBeFocused();
});

test('the keyboard leaves the editor, and reaches a record and its source', async ({
  playground,
  page,
}) => {
  await playground.setText('def Far;');
  await page.keyboard.press('Escape');
  const name = playground.record('Far').getByTitle('Go to').first();
  await expect(name).toBeVisible();
  for (let presses = 0; presses < 30; presses++) {
    if (await name.evaluate((it) => it === document.activeElement)) break;
    await page.keyboard.press('Tab');
  }
  await expect(name).toBeFocused();
  await page.keyboard.press('Enter');
  await page.keyboard.type('Near');
  await expect(playground.names).toHaveText(['Near']);
});

test('a divider stays where it is put', async ({ playground, page }) => {
  const divider = page.getByRole('separator', { name: 'Width of the editor' });
  await divider.press('ArrowLeft');
  await page.reload();
  await expect(divider).toHaveAttribute('aria-valuenow', '46');
  expect((await playground.source.boundingBox()).width).toBeCloseTo(1280 * 0.46, 0);
});

test.describe('at 1440 by 900, beside the tree', () => {
  test.use({ viewport: { width: 1440, height: 900 } });
  test.beforeEach(({ playground }) => playground.button('Show files').click());

  test('a long type or name takes no room from other values', async ({ playground }) => {
    const value = `"${'wide '.repeat(8)}"`;
    await playground.setText(`class A_class_with_a_rather_long_name;
def Lamp { list<A_class_with_a_rather_long_name> a_field_with_a_long_name_too = []; string S = ${value}; }`);
    const field = playground.record('Lamp').locator('.record-field', { hasText: value });
    await expect(field).toHaveCSS('height', '20px');
  });

  test('no hint or count hides the text, and hints come back when there is room', async ({
    playground,
    page,
  }) => {
    const long = `foreach i = 0...3 in def Long#i : Lamp<1, 2, "${'x'.repeat(40)}">;`;
    await playground.setText(`class Lamp<int watts, int height, string colour>;
def Short : Lamp<1, 2, "red">;
def Full : Lamp<1, 2, "${'x'.repeat(42)}">;
${long}`);
    const line = (text) => playground.editor.locator('.cm-line', { hasText: text });
    await expect(line('Short').locator('.assist-hint')).toHaveCount(3);
    await expect(line('Full').locator('.assist-hint')).toHaveCount(0);
    const count = line('Long').locator('.assist-count');
    await expect(count).toBeAttached();
    const text = await line('Long').locator('.syntax-string').boundingBox();
    expect((await count.boundingBox()).x).toBeGreaterThan(text.x + text.width);

    await page.getByRole('separator', { name: 'Width of the editor' }).press('End');
    await expect(line('Full').locator('.assist-hint')).toHaveCount(3);
  });

  test('the box for a patch takes most of its view', async ({ playground, page }) => {
    await playground.showView('Diff');
    await playground.button('Patch').click();
    const box = await page.getByRole('textbox', { name: 'Unified diff' }).boundingBox();
    expect(box.height).toBeGreaterThan(500);
  });
});

test('a record can show only the fields that it sets, in the list and on its page', async ({
  playground,
  page,
}) => {
  const fields = (parent) => parent.locator('.record-field > :nth-child(2)');
  const only = page.getByRole('checkbox', { name: 'Only fields set here' });
  await only.check();
  await expect(fields(playground.record('ADDrr'))).toHaveText(['Mnemonic', 'Opcode']);
  await expect(playground.record('ADDrr')).toContainText('2 fields not set here');

  await playground.record('ADDri').getByRole('button', { name: 'ADDri', exact: true }).click();
  const own = page.locator('.why-fields');
  await expect(fields(own)).toHaveText(['Mnemonic', 'Opcode', 'HasImmediate']);
  await own.getByRole('checkbox').uncheck();
  await expect(fields(own)).toHaveCount(4);
});
