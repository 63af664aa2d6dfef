// The site works offline after one visit, and picks up a new release.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { ROOT } from '../optional.js';
import { Desk } from './desk.js';
import { expect, test, visit } from './fixtures.js';

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
};

test.use({ serviceWorkers: 'allow' });

/** Serves the site. Its `state` is `up`, `down`, or `next` for a new release. */
async function host(page = '') {
  const site = join(ROOT, 'target/site');
  const [entry] = /[\w-]+(?=\.js"><\/script)/.exec(
    readFileSync(join(site, page, 'index.html'), 'utf8'),
  );
  const hosted = { state: 'up', entry };
  // The next release is this one with its entry script under another name.
  const server = createServer((request, response) => {
    if (hosted.state === 'down') return response.destroy();
    const path = request.url.replace('next-', '').replace(/\/$/, '/index.html');
    const body = readFileSync(join(site, path));
    const renames = hosted.state === 'next' && /\.(html|js)$/.test(path);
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
  hosted.url = `http://127.0.0.1:${server.address().port}/`;
  hosted.close = () => server.close().closeAllConnections();
  return hosted;
}

test('after one visit the site needs no server, until that has a new release', async ({ page }) => {
  const site = await host();
  const playground = await visit(page, site.url);
  await playground.setText('def Kept;');
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  site.state = 'down';
  await page.reload();
  await expect(playground.names).toHaveText(['Kept']);
  await playground.openExample('sdnode/first-nodes');
  await expect(playground.results.getByRole('listitem').first()).toBeVisible();

  site.state = 'next';
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await expect(page.getByRole('alert')).toContainText('A new release');
  site.state = 'down';
  await playground.button('Reload').click();
  await expect(page.locator(`script[src*="next-${site.entry}"]`)).toHaveCount(1);
  await expect(playground.results.getByRole('listitem').first()).toBeVisible();
  site.close();
});

test("a visit to the tour's contents is enough for every lesson and the reference", async ({
  page,
}) => {
  const site = await host('tour');
  const desk = new Desk(page);
  await page.goto(`${site.url}tour/`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  site.state = 'down';
  await page.goto(`${site.url}reference/#!foldl`);
  await expect(desk.results).toContainText(/Sum\s*= 16/);
  await page.goto(`${site.url}tour/#decoding`);
  await expect(desk.verdict).toContainText('0x0ca5 cannot be decoded');

  site.state = 'next';
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await expect(page.getByRole('alert')).toContainText('A new release');
  site.close();
});
