// The element, the upgrade of code blocks and the iframe, in pages of another origin than the site.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import AxeBuilder from '@axe-core/playwright';
import { ROOT } from '../optional.js';
import { Block, expect, test } from './blocks.js';
import { visit } from './fixtures.js';

const SITE = join(ROOT, 'target/site');
const POLICY = /^Content-Security-Policy: (.*)$/m.exec(
  readFileSync(join(ROOT, 'docs/reference/element.md'), 'utf8'),
)[1];
const LAMP = 'class Lamp&lt;int w> { int Watts = w; }';

const element = (text, attributes = '') =>
  `<tdlab-playground ${attributes}><pre>${text}</pre></tdlab-playground>`;

/** Opens a page that has the documented policy and nothing more, unless `policy` changes it. */
async function open({ page, serve }, body, { script = 'defer', files, policy = (it) => it } = {}) {
  const site = await serve({ folder: SITE, headers: { 'Access-Control-Allow-Origin': '*' } });
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Docs</title>
    <link rel="stylesheet" href="page.css"><script src="${site.url}embed.js" ${script}></script>
    <main><h1>Docs</h1>${body}</main>`;
  const documented = `default-src 'self'; ${POLICY.replaceAll('TDLAB', site.origin)}`;
  const docs = await serve({
    files: { 'index.html': html, 'page.css': '.gap { height: 3000px }', ...files },
    headers: { 'Content-Security-Policy': policy(documented) },
  });
  const violations = [];
  page.on(
    'console',
    (message) => /Security Policy/.test(message.text()) && violations.push(message.text()),
  );
  await page.goto(docs.url);
  return { site, violations };
}

test('the loader is small, and thirty blocks load one module and one worker when near', async ({
  page,
  serve,
}) => {
  expect(gzipSync(readFileSync(join(SITE, 'embed.js'))).length).toBeLessThanOrEqual(5000);
  const blocks = Array.from({ length: 30 }, (_, n) => element(`def Block${n};`));
  const workers = [];
  page.on('worker', (worker) => workers.push(worker.url()));
  const { site, violations } = await open(
    { page, serve },
    `<div class="gap"></div>${blocks.join('')}`,
  );
  await page.waitForLoadState('networkidle');
  expect(site.requests).toEqual(['embed.js']);

  for (let n = 0; n < 30; n++)
    await expect((await Block.at(page, n)).names).toHaveText([`Block${n}`]);
  expect(workers).toEqual([expect.stringMatching(/^blob:/)]);
  expect(site.requests.filter((path) => path.endsWith('.wasm'))).toHaveLength(1);
  expect(violations).toEqual([]);
});

test('each option does what it says', async ({ page, serve }) => {
  const body = [
    element(LAMP, 'hidden name="lamp.td"'),
    element('include "lamp.td"\ndef Desk : Lamp&lt;40>;'),
    element('def Porch : Lamp;', 'continue error="wrong-arguments"'),
    element('def Hall : Lamp&lt;!add(Desk.Watts, 1)>;', 'continue'),
    '<tdlab-playground src="far.td" files="lib/shade.td" records="Red" readonly theme="dark"></tdlab-playground>',
    `<tdlab-playground setup="class A;"><script type="text/tablegen">
       class B<int n>;
       // ---cut---
       def Both : A, B<1>;
     </script></tdlab-playground>`,
    element(
      'include "tdlab/sdnode.td"\ndef nop : SDNode&lt;"ToyISD::NOP", SDTNone>;',
      'view="sdnode"',
    ),
    element('def A;', 'continue="absent.td"'),
    '<tdlab-playground src="absent.td"></tdlab-playground>',
  ];
  const files = {
    'far.td': 'include "lib/shade.td"\ndef Red : Shade;\ndef Blue : Shade;\n',
    'lib/shade.td': 'class Shade { string Cloth = "silk"; }',
  };
  const { violations } = await open({ page, serve }, body.join(''), { files });

  const [desk, porch, hall] = [
    await Block.at(page, 1),
    await Block.at(page, 2),
    await Block.at(page, 3),
  ];
  await expect(page.getByText('class Lamp')).toBeHidden();
  await expect(porch.box).toContainText('Meant to fail');
  await expect(hall.names).toHaveText(['Hall']);
  await expect(hall.record('Hall')).toContainText('Watts = 41');
  await porch.setText('def Porch : Lamp<5>;');
  await expect(porch.box).toContainText('Mended');

  await desk.setText('include "lamp.td"\ndef Desk : Lamp<99>;');
  await Block.at(page, 3);
  await expect(hall.record('Hall')).toContainText('Watts = 100');
  await expect(hall.link).toHaveAttribute('href', /\/docs\/v1\/#code=/);
  const [playground] = await Promise.all([page.waitForEvent('popup'), hall.link.click()]);
  await expect(playground.locator('[data-record="Hall"]')).toContainText('Watts = 100');
  await playground.close();
  await desk.button('Reset').click();
  await expect(desk.record('Desk')).toContainText('Watts = 40');

  const far = await Block.at(page, 4);
  await expect(far.names).toHaveText(['Red']);
  await expect(far.record('Red')).toContainText('"silk"');
  const filter = far.element.getByRole('searchbox');
  await expect(filter).toBeHidden();
  await far.button('Filter').click();
  await expect(filter).toHaveValue('Red');
  await far.append('def More;');
  await expect(far.editor).not.toContainText('More');
  await expect(far.box).toHaveCSS('background-color', 'rgb(26, 30, 37)');

  const both = await Block.at(page, 5);
  await expect(both.editor).toHaveText('def Both : A, B<1>;');
  await expect(both.names).toHaveText(['Both']);
  await expect((await Block.at(page, 6)).element.locator('.results')).toContainText('ToyISD::NOP');

  const mistaken = page.locator('tdlab-playground');
  await mistaken.last().scrollIntoViewIfNeeded();
  await expect(mistaken.nth(7).locator('.callout')).toContainText(
    'no earlier block has the name absent.td',
  );
  await expect(mistaken.nth(7).getByText('def A;')).toBeVisible();
  await expect(mistaken.last()).toContainText('cannot read absent.td: the server answered 404');
  expect(violations).toEqual([]);
});

test('a mistake in the options is shown under the block, in the words of `tdlab test`', async ({
  page,
  serve,
}) => {
  const body = [
    element('class Lamp;', 'theme="grey"'),
    element('// tdlab: eror\ndef Broken : Absent;'),
    element('// tdlab: skip\ndef ...'),
    '<tdlab-playground continue src="far.td" setup="class A;"></tdlab-playground>',
  ];
  const files = { 'far.td': 'class B;\r\n// ---cut---\r\ndef Desk : Lamp, A, B;\r\n' };
  await open({ page, serve }, body.join(''), { files });
  await expect(page.locator('.callout')).toHaveText([
    'This example is not live: theme cannot be grey; it is one of auto, light, dark',
    'This example is not live: a block has no option eror',
  ]);
  const last = await Block.at(page, 3);
  await expect(last.editor).toHaveText('def Desk : Lamp, A, B;');
  await expect(last.names).toHaveText(['Desk']);
  await expect(page.locator('pre', { hasText: 'def ...' })).toBeVisible();
});

test('the diff view compares with the text of the page', async ({ page, serve }) => {
  await open({ page, serve }, element('def Desk { int Watts = 40; }', 'view="diff"'));
  const block = await Block.at(page, 0);
  await block.setText('def Desk { int Watts = 61; }');
  await expect(block.element.locator('.results')).toContainText(/Watts.*40.*61/);
});

test('styles cross in neither direction, and a block fits its content and its page', async ({
  page,
  serve,
}) => {
  const css = `* { --text: red; --surface: red; letter-spacing: 9px; text-transform: uppercase }
    button, .bar, .block { display: none } html { font-size: 62.5% } .dark { color: #eee; background: #111 }`;
  await open({ page, serve }, `<p class="muted badge">Prose</p>${element('def A;')}`, {
    files: { 'page.css': css },
    script: 'type="module"',
  });
  const block = await Block.at(page, 0);
  await expect(block.button('Reset')).toBeVisible();
  await expect(block.editor).toHaveCSS('letter-spacing', 'normal');
  await expect(block.editor).toHaveCSS('text-transform', 'none');
  await expect(block.box).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  await expect(page.getByText('Prose')).toHaveCSS('color', 'rgb(0, 0, 0)');
  expect(
    await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length),
  ).toBe(1);

  const height = async () => (await block.box.boundingBox()).height;
  expect(await height()).toBeLessThan(150);
  await block.append('\n'.repeat(10));
  await expect.poll(height).toBeGreaterThan(240);

  await page.evaluate(() => document.body.classList.add('dark'));
  await expect(block.box).toHaveAttribute('data-theme', 'dark');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test('a runaway block does not stop the others, and can be stopped', async ({ page, serve }) => {
  // Each statement stays within its limit, so nothing would end this for many minutes.
  const slow = 'foreach a = 0...999 in foreach b = 0...999 in if !lt(b, 0) then def;\n';
  await open({ page, serve }, element(slow.repeat(5000)) + element('def First;'));
  const runaway = new Block(page.locator('tdlab-playground').first());
  await expect(runaway.button('Stop')).toBeVisible();
  const calm = await Block.at(page, 1);
  await calm.append('\ndef Second;');
  await expect(calm.names).toHaveText(['First', 'Second']);

  await runaway.button('Stop').click();
  await expect(runaway.box).toContainText('Stopped.');
  await runaway.setText('def Tamed;');
  await expect(runaway.names).toHaveText(['Tamed']);
});

test('a block keeps its edits when it is out of sight, and out of the page', async ({
  page,
  serve,
}) => {
  const large = element('foreach n = 0...2999 in def D#n;', 'records="name:Mine*"');
  await open({ page, serve }, `${large}<div class="gap"></div>${element('def Far;')}`);
  const block = await Block.at(page, 0);
  await block.append('\ndef Mine;');
  await expect(block.names).toHaveText(['Mine']);
  await Block.at(page, 1);
  await expect(block.element.locator('.results')).toHaveAttribute('data-stale', 'true');
  await Block.at(page, 0);
  await expect(block.element.locator('.results')).toHaveAttribute('data-stale', 'false');

  const removed = await block.element.elementHandle();
  await removed.evaluate((element) => element.remove());
  await page.waitForFunction((element) => !element.shadowRoot.querySelector('.block'), removed);
  await removed.evaluate((element) => document.querySelector('h1').after(element));
  await block.append('\ndef MineToo;');
  await expect(block.names).toHaveText(['Mine', 'MineToo']);
});

test('the blocks of Hugo and MkDocs, and those of a selector, are upgraded', async ({
  page,
  serve,
}) => {
  const hugo = `<div class="highlight"><div class="chroma"><table><tr><td><pre><code><span class="lnt">1</span></code></pre></td>
    <td><pre><code class="language-tablegen"><span class="line">def Hugo;</span></code></pre></td></tr></table></div></div>`;
  const mkdocs =
    '<pre><code class="language-tablegen">// tdlab: continue\ndef MkDocs { int A = 1; }</code></pre>';
  const material = `<div class="language-tablegen highlight"><pre><span></span><button>Copy</button><code><span class="linenos">1</span>def Material;</code></pre></div>`;
  const text =
    '<div class="highlight-text"><div class="highlight"><pre>def Plain;</pre></div></div>';
  const body = `${hugo}${mkdocs}${material}${text}<p><code class="language-tablegen">def</code></p>`;

  await open({ page, serve }, body, { script: 'defer data-upgrade' });
  for (const [n, name] of ['Hugo', 'MkDocs', 'Material'].entries()) {
    await expect((await Block.at(page, n)).names).toHaveText([name]);
  }
  await expect(page.locator('tdlab-playground')).toHaveCount(3);
  await page.evaluate(() => {
    const later = Object.assign(document.createElement('pre'), {
      className: 'language-tablegen',
      textContent: 'def Later;',
    });
    document.querySelector('main').replaceChildren(later);
  });
  await expect((await Block.at(page, 0)).names).toHaveText(['Later']);

  const script = 'data-upgrade=".highlight-text" data-options="optional"';
  await open({ page, serve }, text.replace('def Plain;', 'make check') + body, { script });
  await expect((await Block.at(page, 1)).names).toHaveText(['Plain']);
  await expect(page.locator('pre', { hasText: 'make check' })).toBeVisible();
  await open({ page, serve }, body);
  await expect(page.locator('tdlab-playground')).toHaveCount(0);
});

for (const refused of ['blob:', "'wasm-unsafe-eval'"]) {
  test(`the original stays readable under a policy without ${refused}`, async ({ page, serve }) => {
    const warned = page.waitForEvent('console', (message) => message.text().startsWith('tdlab:'));
    await open({ page, serve }, element('def Kept;'), { policy: (it) => it.replace(refused, '') });
    await warned;
    await expect(page.locator('pre', { hasText: 'def Kept;' })).toBeVisible();
    await expect(page.locator('.block')).toHaveCount(0);
  });
}

test("the playground's snippets show its files in another page", async ({ page, serve }) => {
  const site = await serve({ folder: SITE, headers: { 'Access-Control-Allow-Origin': '*' } });
  const playground = await visit(page, site.url);
  const tricky = '</pre></script> &lt; "';
  await playground.openFiles({
    'main.td': `include "lamp.td"\n\n\ndef Desk : Lamp<[{${tricky}}]>;\n`,
    'lamp.td': 'class Lamp<code c> { code Note = c; }',
  });
  await playground.button('Share').click();
  await page.getByRole('dialog').getByText('Embed', { exact: true }).click();
  const html = page.getByRole('textbox', { name: 'HTML to embed' });
  await expect(html).toHaveValue(/<tdlab-playground/);
  const element = await html.inputValue();
  expect(element).not.toContain('\n\n');
  await playground.button('Iframe').click();
  await expect(html).toHaveValue(/<iframe/);

  const body = `<!doctype html>${element}${await html.inputValue()}`;
  await page.goto((await serve({ files: { 'index.html': body } })).url);
  for (const block of [await Block.at(page, 1), new Block(page.frameLocator('iframe'))]) {
    await expect(block.record('Desk')).toContainText(tricky);
    await block.append('\ndef Hall;');
    await expect(block.names).toHaveText(['Desk', 'Hall']);
  }

  const address = await page.locator('iframe').getAttribute('src');
  await page.goto(address.replace('#', '?readonly&theme=dark&skip#'));
  await expect(page.locator('.block')).toHaveAttribute('data-theme', 'dark');
  await expect(page.getByText('Read-only')).toBeVisible();

  await page.goto(`${site.url}embed.html#code=damaged`);
  await expect(page.getByRole('status')).toContainText('This example is not live: its link');
});

test('the snippets keep includes with dots, the Classes switch and the baseline', async ({
  page,
  serve,
}) => {
  const site = await serve({ folder: SITE, headers: { 'Access-Control-Allow-Origin': '*' } });
  const text = (watts) =>
    `include "./near.td"\ninclude "../far.td"\ndef Desk : Near, Far<${watts}>;\n`;
  const near = '#ifndef NEAR\n#define NEAR\nclass Near;\n#endif\n';
  const files = {
    'a/main.td': text(60),
    'a/near.td': near,
    'far.td': 'class Far<int w> { int Watts = w; }',
  };
  const pinned = {
    'a/main.td': text(60),
    'a/./near.td': near,
    'a/../far.td': 'class Far<int w> { int Watts = 40; }',
  };
  const baseline = JSON.stringify({ files: pinned });
  for (const [view, options, shown] of [
    ['records', { 'records.kind': 'class' }, /Far.*Near|Near.*Far/],
    ['diff', { 'diff.baseline': baseline }, /Watts.*40.*60/],
  ]) {
    const entries = Object.entries(files).map(([path, text]) => ({ path, text }));
    const data = JSON.stringify({ format: 2, root: 'a/main.td', files: entries, view, options });
    const playground = await visit(
      page,
      `${site.url}#code=${deflateSync(data).toString('base64url')}`,
    );
    await playground.button('Share').click();
    await page.getByRole('dialog').getByText('Embed', { exact: true }).click();
    const html = page.getByRole('textbox', { name: 'HTML to embed' });
    await expect(html).toHaveValue(/<tdlab-playground/);
    const element = await html.inputValue();
    await playground.button('Iframe').click();
    await expect(html).toHaveValue(/<iframe/);
    const body = `<!doctype html>${element}${await html.inputValue()}`;
    await page.goto((await serve({ files: { 'index.html': body } })).url);
    for (const block of [await Block.at(page, 2), new Block(page.frameLocator('iframe'))]) {
      await expect(block.element.locator('.results')).toContainText(shown);
      await expect(block.problems).toHaveCount(0);
    }
  }
});

test('lines may end with <br>, a guard is whole, and a fix switches the language', async ({
  page,
  serve,
}) => {
  const lines = [
    '#ifndef A',
    '// A comment',
    'include "./lib.td"',
    'def A # !switch(N, 1 : 7, 0);',
    '#endif',
  ];
  const code = lines.map((line) => `<span class="token-line">${line}<br></span>`).join('');
  const body = `${element('defvar N = 1;', 'name="lib.td"')}<div class="language-tablegen"><pre><code>${code}</code></pre></div>`;
  await open({ page, serve }, body, { script: 'data-upgrade' });
  const block = await Block.at(page, 1);
  await block.button('Fix: Switch to LLVM 23').click();
  await expect(block.names).toHaveText(['A7']);
  await expect(block.problems).toHaveCount(0);
  await (await Block.at(page, 0)).setText('defvar N = 2;');
  await expect(block.names).toHaveText(['A0']);
  await block.button('LLVM 23').click();
  await expect(block.problems).toContainText(['came with LLVM 23']);
});

test('a file that CORS refuses is named, with the header that it lacks', async ({
  page,
  serve,
}) => {
  const address = `${(await serve({ files: { 'far.td': 'def Far;' } })).url}far.td`;
  const body = element('def A;', `files="${address}"`) + element(`include "${address}"`);
  await open({ page, serve }, body, { policy: () => '' });
  for (const block of await page.locator('tdlab-playground').all()) {
    await expect(block).toContainText(/cannot read .*far\.td.*Access-Control-Allow-Origin/);
  }
});
