// Pull requests, refs with slashes, and the language of a tree.
import { expect } from './fixtures.js';
import { CHECKOUT, test, TOY, VERSION, writeFiles } from './repository.js';

const [BASE, MERGE_BASE, HEAD] = ['a', 'b', 'c'].map((digit) => digit.repeat(40));
const OTHER = 'llvm/lib/Target/Other/OtherOps.td';
const file = (status, filename, previous_filename) => ({ status, filename, previous_filename });
const sources = (count) =>
  Array.from({ length: count }, (_, n) => file('modified', `llvm/${n}.cpp`));

function offerPull(mock) {
  mock.repositories[`acme/llvm/${MERGE_BASE}`] = CHECKOUT;
  mock.repositories[`acme/llvm/${HEAD}`] = {
    [`${TOY}/Toy.td`]: CHECKOUT[`${TOY}/Toy.td`].replace(
      'ToyRegs.td"',
      'Regs.td"\ninclude "New.td"',
    ),
    [`${TOY}/Regs.td`]: 'def R0;\n',
    [`${TOY}/New.td`]: 'def Fresh;\n',
    [`${TOY}/ToyInstrInfo.td`]: 'def Add : Inst { let Size = 2; }\n',
    [OTHER]: 'def Leap : Inst;\n',
  };
  const files = [
    file('modified', `${TOY}/ToyInstrInfo.td`),
    ...sources(230),
    file('added', `${TOY}/New.td`),
    file('renamed', `${TOY}/Regs.td`, `${TOY}/ToyRegs.td`),
    ...[`${TOY}/Toy.td`, OTHER].map((path) => file('modified', path)),
  ];
  mock.api.pulls['acme/llvm/7'] = {
    title: 'Shrink <Add>',
    base: BASE,
    mergeBase: MERGE_BASE,
    head: HEAD,
    files,
  };
}

async function expectChanges({ results }) {
  await expect(results).toContainText('Fresh');
  await expect(results).toContainText('Size');
  await expect(results).not.toContainText('R0');
}

test('a pull request opens with its base as the baseline, also from its address and a link', async ({
  playground,
  page,
  mock,
  stranger,
}) => {
  offerPull(mock);
  mock.api.renamed['old/llvm'] = 'acme/llvm';
  await playground.fetch('https://github.com/old/llvm/pull/7/files');
  await expectChanges(playground);
  await expect(page.locator('.workspace-title')).toContainText('#7 Shrink <Add>');
  await expect(page.getByText(`does not include 1 changed file, such as ${OTHER}`)).toBeVisible();
  expect(mock.api.asked.filter((path) => path.endsWith('/files'))).toHaveLength(3);

  const [address, link] = [page.url(), await playground.link()];
  for (const each of [address, link]) {
    mock.api.asked.length = 0;
    const other = await stranger(each);
    const allow = other.button(`Fetch from ${mock.host}`);
    await expect(allow).toBeVisible();
    expect(mock.api.asked).toEqual([]);
    await allow.click();
    await expectChanges(other);
    await other.page.evaluate(() => localStorage.removeItem('tdlab.github.allowed'));
  }
});

test('a pull request that cannot be opened says why', async ({ playground, page, mock }) => {
  offerPull(mock);
  const [dialog, pull] = [page.getByRole('dialog'), mock.api.pulls['acme/llvm/7']];
  await playground.fetch('acme/llvm#8');
  await expect(dialog).toContainText('There is no pull request 8 in acme/llvm');
  mock.api.pulls['acme/llvm/8'] = { ...pull, files: [...sources(3000), ...pull.files] };
  await playground.button('Try again').click();
  await expect(dialog).toContainText('changes no .td file. GitHub lists only its first 3,000');
  mock.api.remaining = 2;
  await playground.button('Try again').click();
  await expect(dialog).toContainText('is limiting requests. Wait 30 minutes');
});

test('a branch with slashes is told from the path, or else guessed', async ({
  playground,
  page,
  mock,
}) => {
  mock.repositories['acme/llvm/fix/toy/add'] = CHECKOUT;
  const address = `https://github.com/acme/llvm/tree/fix/toy/add/${TOY}/`;
  await playground.fetch(address);
  await expect(playground.names).toHaveText(['R0', 'Add', 'Toy']);
  await expect(page.locator('.workspace-title')).toHaveText('Toy.td in acme/llvm@fix/toy/add');
  mock.api.remaining = 0;
  await playground.fetch(address);
  await expect(page.locator('.workspace-title')).toHaveText('Toy.td in acme/llvm@fix');
  await expect(playground.names).toHaveText(['R0', 'Add', 'Toy']);
});

const newer = (major) => ({
  ...CHECKOUT,
  [VERSION]: `set(LLVM_VERSION_MAJOR ${major})\n`,
  [`${TOY}/ToyRegs.td`]: 'def R # !switch(1, 1 : 7, 0);\n',
});

test('the language is that of the tree or the ref, until it is set', async ({
  playground,
  page,
  mock,
}, info) => {
  const language = page.getByRole('combobox', { name: 'Language' });
  mock.repositories['acme/llvm/v2'] = newer(24);
  mock.repositories['llvm/llvm-project/release/23.x'] = newer(0);
  for (const [name, expected] of [
    ['acme/llvm@v2', 'trunk'],
    ['llvm/llvm-project@release/23.x', '23'],
  ]) {
    await playground.fetch(`${name}:${TOY}/Toy.td`);
    await expect(language).toHaveValue(expected);
    await expect(playground.names).toHaveText(['R7', 'Add', 'Toy']);
  }

  await playground.openFolder(writeFiles(info.outputPath('checkout'), newer(23)));
  await expect(playground.names).toContainText(['R7']);
  await expect(language).toHaveValue('23');
  await language.selectOption('22');
  await page.getByRole('button', { name: 'Fix: Switch to LLVM 23' }).click();
  await expect(language).toHaveValue('23');
  await language.selectOption('22');
  await page.keyboard.press('ControlOrMeta+p');
  await playground.pick('OtherOps.td');
  await expect(playground.names).toHaveText(['Jump']);
  await expect(language).toHaveValue('22');
});
