// The site works offline after one visit, and picks up a new release.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { ROOT } from '../optional.js';
import { expect, test, visit } from './fixtures.js';

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
};

test.use({ serviceWorkers: 'allow' });

test('after one visit the site needs no server, until that has a new release', async ({ page }) => {
  const site = join(ROOT, 'target/site');
  const [entry] = /index-[\w-]+(?=\.js)/.exec(readFileSync(join(site, 'index.html'), 'utf8'));
  let state = 'up';
  // The next release is this one with its entry script under another name.
  const server = createServer((request, response) => {
    if (state === 'down') return response.destroy();
    const path = request.url.replace('next-', '').replace(/\/$/, '/index.html');
    const body = readFileSync(join(site, path));
    const renames = state === 'next' && /\.(html|js)$/.test(path);
    response.writeHead(200, {
      'content-type': TYPES[extname(path)] ?? 'text/plain',
      'cache-control': 'no-store',
    });
    response.end(
      renames
        ? String(body)
            .replaceAll(entry, `next-${entry}`)
            .replace(/"id":"/, '$&next')
        : body,
    );
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const playground = await visit(page, `http://127.0.0.1:${server.address().port}/`);
  await playground.setText('def Kept;');
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  state = 'down';
  await page.reload();
  await expect(playground.names).toHaveText(['Kept']);
  await playground.openExample('sdnode/first-nodes');
  await expect(playground.results.getByRole('listitem').first()).toBeVisible();

  state = 'next';
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await expect(page.getByRole('alert')).toContainText('A new release');
  state = 'down';
  await playground.button('Reload').click();
  await expect(page.locator(`script[src*="next-${entry}"]`)).toHaveCount(1);
  await expect(playground.results.getByRole('listitem').first()).toBeVisible();
  server.close().closeAllConnections();
});
