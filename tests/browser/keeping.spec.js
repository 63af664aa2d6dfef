// Nothing is lost: not to an example, a link, a reload, another tab, or storage that fails.
import { readFileSync } from 'node:fs';
import { deflateSync, inflateSync } from 'node:zlib';
import { expect, visit } from './fixtures.js';
import { startMock, test, TOY } from './repository.js';

const fixture = (name) => readFileSync(new URL(`../storage/${name}`, import.meta.url), 'utf8');
const linkTo = (data) =>
  `${process.env.TDLAB_SITE}#code=${deflateSync(JSON.stringify(data)).toString('base64url')}`;

test('edits survive an example, a link, and a reload that follows at once', async ({
  playground,
  page,
}) => {
  const first = await playground.editor.textContent();
  await playground.setText('def Precious;');
  await playground.openExample('records/toy-instructions');
  await expect(playground.editor).toHaveText(first);
  await page.goto(process.env.TDLAB_SITE + fixture('link-2.txt').trim());
  await expect(playground.record('Desk')).toContainText('Watts = 60');

  await playground.button('Gallery').click();
  await page.getByRole('button', { name: /^A toy instruction set \(edited\)/ }).click();
  await expect(playground.names).toHaveText(['Precious']);
  await playground.editor.press('End');
  await playground.editor.evaluate((editor) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'def Late;');
    editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
    // The database is not to have it, as when a page closes before a write is through.
    IDBDatabase.prototype.transaction = undefined;
    location.reload();
  });
  await page.waitForEvent('load');
  await expect(playground.names).toHaveText(['Precious', 'Late']);
});

test('work in format 1 moves to the database whole; a newer format is left alone', async ({
  playground,
  page,
}) => {
  const old = fixture('format-1.json');
  const stored = {
    'tdlab.workspace.old': old,
    'tdlab.workspace.two': fixture('format-2.json'),
    'tdlab.workspace.new': '{"format":3}',
    'tdlab.open': 'old',
  };
  await page.evaluate((stored) => {
    // Format 1 kept nothing for each tab.
    sessionStorage.clear();
    Object.assign(localStorage, stored);
  }, stored);
  await page.reload();
  await expect(playground.record('Desk')).toContainText('Watts = 40');
  const left = () =>
    page.evaluate(() => Object.keys(localStorage).filter((it) => it.includes('workspace')));
  await expect.poll(left).toEqual(['tdlab.workspace.new']);

  await page.reload();
  await expect(page.getByRole('combobox', { name: 'Language' })).toHaveValue('trunk');
  for (const { path, text } of JSON.parse(old).files) {
    await playground.fileTab(path.split('/').at(-1)).click();
    expect(String(await playground.download())).toBe(text);
  }
  await playground.button('Gallery').click();
  await expect(page.getByRole('dialog')).toContainText('1 workspace damaged or saved by a newer');
  await page.getByRole('button', { name: /^Brighter lamps/ }).click();
  await expect(playground.record('Desk')).toContainText('Watts = 60');
});

test('when storage is full or blocked the page says so, holds the work and exports it', async ({
  playground,
  page,
}) => {
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('No room', 'QuotaExceededError');
    };
  });
  await playground.openFiles({ 'big.td': 'def Big;' });
  await expect(page.getByRole('alert')).toContainText('storage is full or blocked');
  await playground.openExample('records/encodings');
  await playground.button('Gallery').click();
  await page.getByRole('button', { name: /^big\.td/ }).click();
  await expect(playground.names).toHaveText(['Big']);

  await page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Blocked', 'SecurityError');
        },
      });
    }
  });
  await page.reload();
  await playground.setText('def Fragile;');
  const zip = await playground.download(playground.button('Export a zip'));
  expect(zip.includes('first-instructions.td')).toBe(true);
});

test('a link gives the files, the settings and the view, all as text', async ({
  playground,
  stranger,
}) => {
  const name = '<img src=x onerror=alert(1)>.td';
  await playground.openFiles({ [name]: 'def "<b>bold";\n\n\ndef Last;' });
  await playground.editor.press('ControlOrMeta+End');
  await playground.showView('Legality');
  const other = await stranger(await playground.link());
  await expect(other.fileTab(name)).toBeVisible();
  await expect(other.source.locator('.cm-activeLine')).toHaveText('def Last;');
  await expect(other.results.getByRole('tab', { selected: true })).toHaveText('Legality');
  await other.showView('Records');
  await expect(other.names).toHaveText(['<b>bold', 'Last']);

  await other.append('def Theirs;');
  expect(new URL(other.page.url()).hash).toBe('');
  await other.page.reload();
  await expect(other.names).toHaveText(['<b>bold', 'Last', 'Theirs']);
});

test('a damaged, newer or oversized link is refused in words', async ({ playground, page }) => {
  await playground.setText('def Mine;');
  const files = (text) => [{ path: 'a.td', text }];
  for (const [link, message] of [
    [linkTo({ format: 2, root: 'a.td', files: files('def A;') }).slice(0, -9), 'is damaged'],
    [linkTo({ format: 3 }), 'was made by a newer release'],
    [
      linkTo({ format: 2, root: 'a.td', files: files(' '.repeat(33 << 20)) }),
      'unpacks to more than 32 MiB',
    ],
    [`${process.env.TDLAB_SITE}#github=../../x@y:z.td`, 'does not name a file'],
  ]) {
    await page.goto(link);
    await expect(page.getByRole('alert')).toContainText(`This link ${message}`);
    await expect(playground.names).toHaveText(['Mine']);
  }
});

test('a link contacts no host until the user agrees, and the policy admits no other', async ({
  stranger,
  mock,
}) => {
  const elsewhere = await startMock();
  const repository = { name: 'acme/llvm', ref: 'v1', base: elsewhere.base };
  const settings = { root: `${TOY}/Toy.td`, includeDirs: ['llvm/include'], base: elsewhere.base };
  const { page, names } = await stranger(linkTo({ format: 2, ...settings, repository, files: [] }));
  await expect(page.getByRole('alert')).toContainText(`acme/llvm@v1, which come from ${mock.host}`);
  expect(mock.asked).toEqual([]);
  await page.getByRole('button', { name: 'Fetch from' }).click();
  await expect(names).toHaveText(['R0', 'Add', 'Toy']);

  const blocked = await page.evaluate(async (url) => {
    const directives = new Set();
    addEventListener('securitypolicyviolation', (it) => directives.add(it.effectiveDirective));
    for (const tag of ['script', 'style']) {
      document.head.append(Object.assign(document.createElement(tag), { textContent: 'a{}' }));
    }
    await fetch(url).catch(() => undefined);
    while (directives.size < 3) await new Promise(requestAnimationFrame);
    return [...directives].sort();
  }, elsewhere.base);
  elsewhere.close();
  expect(blocked).toEqual(['connect-src', 'script-src-elem', 'style-src-elem']);
  expect(elsewhere.asked).toEqual([]);
});

test('a worker that dies takes no text with it', async ({ page }) => {
  const playground = await visit(page);
  await playground.setText('def Before;');
  const [worker] = page.workers();
  const died = new Promise((resolve) => worker.once('close', resolve));
  await worker.evaluate(() => void setTimeout(() => reportError(new Error('Made to fail'))));
  await died;
  await playground.append('def After;');
  await expect(playground.names).toHaveText(['Before', 'After']);
});

test('a link to a repository carries its baseline without the files', async ({
  playground,
  stranger,
  mock,
}) => {
  await playground.fetch(`acme/llvm@v1:${TOY}/ToyInstrInfo.td`);
  await expect(playground.names).toHaveText(['Add']);
  await playground.showView('Diff');
  await playground.button('Pin baseline').click();
  await expect(playground.button('Pin baseline')).toBeHidden();
  await playground.append('def Fresh;');
  await expect(playground.results).toContainText('Fresh');
  const link = await playground.link();
  const code = new URLSearchParams(new URL(link).hash.slice(1)).get('code');
  expect(String(inflateSync(Buffer.from(code, 'base64url')))).not.toContain('def R0');

  const other = await stranger(link);
  await other.button(`Fetch from ${mock.host}`).click();
  await expect(other.results).toContainText('Fresh');
  await expect(other.results).not.toContainText('R0');
});
