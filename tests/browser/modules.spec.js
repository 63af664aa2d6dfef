// The small module gives the first records. The full one takes over unseen, and only where it is needed.
import { Block, expect, test } from './blocks.js';
import { needs } from './fixtures.js';
import { firstResult, fullModule, gzipped, SITE, SMALL_BUILD } from './modules.js';

const MOST_BYTES = 550_000;
const TOY = 'records/toy-instructions';

test.beforeEach(() => needs(SMALL_BUILD));

async function append(page, text) {
  await page.locator('.cm-content').press('ControlOrMeta+End');
  await page.keyboard.insertText(text);
}

test('the first result needs at most 550 KB', async ({ page }) => {
  const { paths } = await firstResult(page);
  expect(paths.filter((path) => path.endsWith('.wasm'))).toHaveLength(1);
  expect(gzipped(paths)).toBeLessThanOrEqual(MOST_BYTES);
});

test('a first visit shows the instructions as records, and follows edits, until their card can be drawn', async ({
  page,
}) => {
  const { held } = await firstResult(page);
  const row = page.locator('[data-record="ADD"]');
  await expect(row).toContainText('{ 0b0001, rd{3-0}');
  await page.getByRole('button', { name: 'Change the opcode of ADD' }).click();
  await expect(page.locator('.cm-content')).toBeFocused();
  await page.keyboard.insertText('1101');
  await expect(row).toContainText('{ 0b1101, rd{3-0}');

  await held.continue();
  await expect(page.getByRole('button', { name: 'Bits 15-12: 1101' })).toBeVisible();
  await expect(row).toHaveCount(0);
});

test('edits are shown before the full module, and a question waits for it', async ({ page }) => {
  const { held } = await firstResult(page, TOY);
  const record = page.locator('[data-record="ADDri"]');
  await append(page, 'def Late;');
  await page.getByRole('searchbox').fill('Late | ADDri');
  await expect(page.locator('[data-record="Late"]')).toBeVisible();

  await record.getByRole('button', { name: 'Size', exact: true }).click();
  await held.continue();
  await expect(page.getByRole('region', { name: 'Results' })).toContainText(
    '!if(HasImmediate, 4, 2)',
  );
  await expect(page.locator('.status')).toContainText('9 defs');
});

test('the records stay on show while the full module catches up', async ({ page }) => {
  const { held } = await firstResult(page, TOY);
  await append(page, 'foreach i = 0...99999 in def Many#i;\ndef Last;');
  await page.getByRole('searchbox').fill('name:Last');
  const last = page.locator('[data-record="Last"]');
  await expect(last).toBeVisible();
  const shown = await last.elementHandle();

  await held.continue();
  await expect(page.locator('.status')).toContainText('100,009 defs');
  expect(await shown.evaluate((element) => element.isConnected)).toBe(true);
});

test("evaluation's errors come before the full module, and the checks' after", async ({ page }) => {
  const { held } = await firstResult(page, TOY);
  await page.locator('.cm-content').press('ControlOrMeta+a');
  await page.keyboard.insertText(`include "tdlab/sdnode.td"
def n : SDNode<"T::N", SDTypeProfile<1, 1, [SDTCisInt<7>]>>;
def Broken : Nowhere;`);
  const problems = page.locator('.problems .problem');
  await expect(problems).toHaveText([/Nowhere/]);
  await held.continue();
  await expect(problems).toHaveCount(2);
});

test('if the full module cannot be had, the page says so, and the next edit tries again', async ({
  page,
}) => {
  const { held } = await firstResult(page, TOY);
  await held.fulfill({ status: 503 });
  await expect(page.getByRole('region', { name: 'Source' })).toContainText('503');
  await page.unrouteAll();
  await append(page, 'def Late;');
  await expect(page.locator('.status')).toContainText('9 defs');
});

async function openBlock({ page, serve }, text, attributes = '') {
  const html = `<!doctype html><script src="embed.js" defer></script>
    <tdlab-playground ${attributes}><script type="text/plain">${text}</script></tdlab-playground>`;
  const site = await serve({ folder: SITE, files: { 'docs.html': html } });
  await page.goto(`${site.url}docs.html`);
  const block = await Block.at(page, 0);
  await page.waitForLoadState('networkidle');
  return { block, requests: site.requests };
}

test('a block that only shows records fetches no more, until it is asked why', async ({
  page,
  serve,
}) => {
  const text = 'class Lamp<int w, int n> { int Watts = !mul(w, n); }\ndef Desk : Lamp<20, 2>;';
  const { block, requests } = await openBlock({ page, serve }, text);
  await expect(block.record('Desk')).toContainText('Watts = 40');
  expect(requests).not.toContain(fullModule());
  expect(gzipped(requests)).toBeLessThanOrEqual(MOST_BYTES);

  await block.record('Desk').getByRole('button', { name: 'Watts', exact: true }).click();
  await expect(block.element.locator('.why-code')).toContainText('!mul(w, n)');
  await block.editor.hover();
  await expect(block.element.locator('.assist-hint').first()).toHaveAttribute('data-label', 'w:');
});

test('a block of records that a backend reads gets its findings', async ({ page, serve }) => {
  const text = `include "tdlab/sdnode.td"
def n : SDNode<"T::N", SDTypeProfile<1, 1, [SDTCisInt<7>]>>;`;
  const { block } = await openBlock({ page, serve }, text);
  await expect(block.problems).toHaveCount(1);
});

test("a block with a backend's view goes on to the full module unasked", async ({
  page,
  serve,
}) => {
  const text = 'include "tdlab/sdnode.td"\ndef nop : SDNode<"T::NOP", SDTNone>;';
  const { block, requests } = await openBlock({ page, serve }, text, 'view="sdnode"');
  await expect(block.element.locator('.results')).toContainText('T::NOP');
  expect(requests.filter((path) => path === fullModule())).toHaveLength(1);
});

test('a block shows an MLIR op in the Operations view', async ({ page, serve }) => {
  const text = `include "tdlab/mlir.td"
def Lamp : Dialect { let name = "lamp"; }
def DimOp : Op<Lamp, "dim">;`;
  const { block } = await openBlock({ page, serve }, text, 'view="mlir"');
  await expect(block.element.locator('.results')).toContainText('"lamp.dim"()');
});

test.describe('with the service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('a later visit starts with the full module', async ({ page, context }) => {
    await page.goto(process.env.TDLAB_SITE);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const asked = [];
    context.on('request', (request) => asked.push(request.url()));
    await page.reload();
    await expect(page.locator('.status')).toContainText(/\d defs/);
    const modules = new Set(asked.filter((url) => url.endsWith('.wasm')));
    expect([...modules]).toEqual([process.env.TDLAB_SITE + fullModule()]);
  });
});
