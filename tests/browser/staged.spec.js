// The site's module comes in two parts. Records must not wait for the second, and all else must.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../optional.js';
import { expect, needs, test } from './fixtures.js';

const REST = '**/tdlab-rest-*';

test.beforeEach(() => {
  const assets = join(ROOT, 'target/site/assets');
  // A quick build is in one piece.
  needs(
    join(
      assets,
      readdirSync(assets).find((name) => name.startsWith('tdlab-rest-')) ?? 'tdlab-rest.wasm',
    ),
  );
});

test('records are shown before the second part, and a question waits for it', async ({ page }) => {
  const held = new Promise((resolve) => void page.route(REST, resolve));
  await page.goto(process.env.TDLAB_SITE);
  const record = page.locator('[data-record="ADDri"]');
  await expect(record).toContainText('Size = 4');
  await page.locator('.cm-content').press('ControlOrMeta+End');
  await page.keyboard.insertText('def Late;');
  await page.getByRole('searchbox').fill('Late | ADDri');
  await expect(page.locator('[data-record="Late"]')).toBeVisible();

  await record.getByRole('button', { name: 'Size', exact: true }).click();
  await (await held).continue();
  await expect(page.getByRole('region', { name: 'Results' })).toContainText(
    '!if(HasImmediate, 4, 2)',
  );
  await expect(page.locator('.status')).toContainText('9 defs');
});

test('if the second part cannot be had, the page says so, and the next edit tries again', async ({
  page,
}) => {
  await page.route(REST, (route) => route.fulfill({ status: 503 }));
  await page.goto(process.env.TDLAB_SITE);
  await expect(page.getByRole('region', { name: 'Source' })).toContainText('503');
  await page.unroute(REST);
  await page.locator('.cm-content').press('ControlOrMeta+End');
  await page.keyboard.insertText('def Late;');
  await expect(page.locator('.status')).toContainText('9 defs');
});
