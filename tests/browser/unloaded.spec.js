// When the evaluator cannot be fetched, each page says so, and a button tries again.
import { Block, expect, test } from './blocks.js';
import { Desk } from './desk.js';
import { SITE } from './modules.js';

// A service worker would hide requests from `page.route`.
test.use({ serviceWorkers: 'block' });

const tryAgain = (scope) => scope.getByRole('button', { name: 'Try again' }).first().click();

for (const [what, files] of [
  ['module', '**/*.wasm'],
  ["worker's script", '**/worker-*.js'],
]) {
  test(`the playground, a lesson and the reference go on once the ${what} comes`, async ({
    page,
  }) => {
    const desk = new Desk(page);
    const openUnloaded = async (path) => {
      await page.route(files, (route) => route.abort());
      await desk.open(path);
      await expect(desk.results).toContainText('could not be loaded');
      await expect(desk.results).not.toContainText('Evaluating…');
    };
    const recover = async () => {
      await page.unrouteAll();
      await tryAgain(desk.results);
    };

    await openUnloaded('');
    await recover();
    await expect(page.locator('.status')).toContainText(/\d defs/);

    await openUnloaded('tour/#first-record');
    await expect(desk.verdict).toContainText('The check could not be run');
    await desk.expectAccessible();
    await recover();
    await expect(desk.results).toContainText('Mnemonic');
    await expect(desk.verdict).toContainText('ADD.Size is 2');

    await openUnloaded('reference/#!foldl');
    await recover();
    await expect(desk.results).toContainText(/Sum\s*= 16/);
    await expect(page.locator('[data-open=true]')).toContainText('!foldl(start, list');
  });
}

test('blocks keep their text, and one press brings them all to life', async ({ page, serve }) => {
  const block = (text) => `<tdlab-playground><pre>${text}</pre></tdlab-playground>`;
  const html = `<!doctype html><script src="embed.js" defer></script>${block('def A;')}${block('def B;')}`;
  const site = await serve({ folder: SITE, files: { 'docs.html': html } });
  await page.route('**/*.wasm', (route) => route.fulfill({ status: 503 }));
  await page.goto(`${site.url}docs.html`);
  await expect(page.getByText('the evaluator could not be loaded')).toHaveCount(2);
  await expect(page.locator('pre', { hasText: 'def A;' })).toBeVisible();

  await page.unrouteAll();
  await tryAgain(page);
  await expect((await Block.at(page, 0)).names).toHaveText(['A']);
  await expect((await Block.at(page, 1)).names).toHaveText(['B']);
  await expect(page.getByText('could not be loaded')).toHaveCount(0);
});
