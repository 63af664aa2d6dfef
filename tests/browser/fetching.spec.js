// A repository's host that is slow, limits requests, or lacks a file at first.
import { deflateSync } from 'node:zlib';
import { expect, visit } from './fixtures.js';
import { CHECKOUT, test, TOY } from './repository.js';

const FRAGMENT = `${TOY}/ToyInstrInfo.td`;
const without = (gone) =>
  Object.fromEntries(Object.entries(CHECKOUT).filter(([it]) => it !== gone));

test('closing the dialog gives up the file that it was fetching', async ({ playground, page }) => {
  await playground.setText('def Mine;');
  const held = new Promise((resolve) => page.route('**/ToyInstrInfo.td', resolve));
  await playground.fetch(`acme/llvm@v1:${FRAGMENT}`);
  const route = await held;
  await playground.button('Close').click();
  await Promise.all([page.waitForEvent('requestfinished'), route.continue()]);
  await playground.append('def Still;');
  await playground.saved();
  await expect(playground.names).toHaveText(['Mine', 'Still']);
  expect(new URL(page.url()).hash).toBe('');
});

for (const next of ['trying again', 'a reload']) {
  test(`a file that is edited under a rate limit gets its root after ${next}`, async ({
    playground,
    page,
    mock,
  }) => {
    mock.interfere = (path) => (path === FRAGMENT ? undefined : 429);
    await playground.fetch(`acme/llvm@v1:${FRAGMENT}`);
    await expect(page.getByRole('alert')).toContainText('limiting requests');
    await playground.append('def Sub : Inst;');
    await playground.saved();
    mock.interfere = () => undefined;
    await (next === 'a reload' ? page.reload() : playground.button('Try again').click());
    await expect(playground.names).toHaveText(['Add', 'Sub']);
    await expect(page.getByRole('treeitem', { name: 'Toy.td' })).toContainText('root');
    await expect(page.locator('.workspace-title')).toContainText('Toy.td (edited)');
  });
}

test('a file of another target that is opened under a rate limit gets its root', async ({
  playground,
  page,
  mock,
}) => {
  await playground.fetch(`acme/llvm@v1:${FRAGMENT}`);
  await expect(playground.names).toHaveText(['Add']);
  await playground.append('include "Lost.td"');
  await playground.saved();
  const other = 'llvm/lib/Target/Other/OtherOps.td';
  mock.interfere = (path) => (path === other ? undefined : 429);
  await page.reload();
  await playground.settled();
  await page.keyboard.press('ControlOrMeta+p');
  await page.getByRole('combobox', { name: 'Part of a file' }).fill(other);
  await page.keyboard.press('Enter');
  await expect(playground.status).toContainText('Waiting for acme/llvm@v1');
  mock.interfere = () => undefined;
  await playground.button('Try again').click();
  await expect(playground.names).toHaveText(['Jump']);
});

test('Try again asks anew for the root of a link, and for a missing include', async ({
  stranger,
  mock,
}) => {
  const repository = { name: 'acme/llvm', ref: 'v1' };
  const data = { format: 2, root: `${TOY}/Toy.td`, includeDirs: ['llvm/include'], repository };
  const code = deflateSync(JSON.stringify({ ...data, files: [] })).toString('base64url');
  mock.repositories['acme/llvm/v1'] = without(data.root);
  const other = await stranger(`${process.env.TDLAB_SITE}#code=${code}`);
  await other.button(`Fetch from ${mock.host}`).click();
  await expect(other.page.getByRole('alert')).toContainText(`There is no ${data.root}`);

  mock.repositories['acme/llvm/v1'] = without(`${TOY}/ToyRegs.td`);
  await other.button('Try again').click();
  await expect(other.problems).toContainText(['cannot find ToyRegs.td']);
  mock.repositories['acme/llvm/v1'] = CHECKOUT;
  await other.button('Try again').click();
  await expect(other.names).toHaveText(['R0', 'Add', 'Toy']);
  await expect(other.button('Try again')).toBeHidden();
});

test('an address whose path begins with two slashes opens, and is forgotten', async ({ page }) => {
  const { origin, pathname } = new URL(process.env.TDLAB_SITE);
  // As most servers do, and this one does not.
  await page.route(`${origin}//**`, async (route) => {
    const url = route.request().url().replace(`${origin}//`, `${origin}/`);
    await route.fulfill({ response: await route.fetch({ url }) });
  });
  const playground = await visit(page, `${origin}/${pathname}#example=records/encodings`);
  await expect(playground.fileTab('encodings.td')).toBeVisible();
  await expect(page.getByRole('alert')).toBeHidden();
  expect(page.url()).toBe(`${origin}/${pathname}`);
});
