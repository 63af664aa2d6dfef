// The page as a whole: its gallery, its themes, a phone's width, and the keyboard.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { ROOT } from '../optional.js';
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
    const violations = async () =>
      (await new AxeBuilder({ page }).analyze()).violations.map(({ id, nodes }) => ({
        id,
        nodes: nodes.map((node) => node.html),
      }));
    await page.emulateMedia({ colorScheme });
    await playground.openExample('records/mistakes');
    await expect(playground.record('Earth')).toContainText('Moons');
    await playground.button('Show files').click();
    await expect(page.getByRole('tree')).toBeVisible();
    expect(await violations()).toEqual([]);
    // Each theme takes half of the dialogs, which share their colours.
    const openers = {
      light: ['Gallery', 'Share', 'Go to file'],
      dark: ['Open', 'Settings', 'History'],
    };
    for (const opener of openers[colorScheme]) {
      await playground.button(opener).click();
      await expect(page.getByRole('dialog')).toBeVisible();
      expect(await violations()).toEqual([]);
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
  for (const opener of ['Open', 'Gallery', 'Share', 'Settings', 'History']) {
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

test('the pointer to the tour stays dismissed, and a divider stays where it is put', async ({
  playground,
  page,
}) => {
  const divider = page.getByRole('separator', { name: 'Width of the editor' });
  await expect(page.getByRole('link', { name: 'Take the tour' })).toBeVisible();
  await playground.button('Dismiss the welcome').click();
  await divider.press('ArrowLeft');
  await page.reload();
  await expect(divider).toHaveAttribute('aria-valuenow', '46');
  expect((await playground.source.boundingBox()).width).toBeCloseTo(1280 * 0.46, 0);
  await expect(page.getByRole('link', { name: 'Take the tour' })).toBeHidden();
});
