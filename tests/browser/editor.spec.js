// The editor: colours, problems and their fixes, and files as people save them.
import { expect, test } from './fixtures.js';

const TYPO = 'class Lamp { int Watts; }\ndef Desk : Lamp {\n  let Wats = 60;\n}\n';

test('TableGen is coloured', async ({ playground }) => {
  await playground.setText('def A { string s = !tolower("B"); } // c');
  const coloured = (kind) => playground.editor.locator(`.syntax-${kind}`);
  await expect(coloured('keyword')).toHaveText('def');
  await expect(coloured('operator')).toHaveText('!tolower');
  await expect(coloured('comment')).toHaveText('// c');
});

test('an error is underlined, and its tooltip fixes it in one undoable click', async ({
  playground,
}) => {
  await playground.setText(TYPO);
  await expect(playground.squiggles).toHaveText(['Wats']);
  await playground.squiggles.hover();
  const tooltip = playground.source.locator('.cm-tooltip-lint');
  await expect(tooltip).toContainText('did you mean Watts');
  await tooltip.getByRole('button', { name: /^Fix/ }).click();

  await expect(playground.record('Desk')).toContainText('Watts = 60');
  await expect(playground.squiggles).toHaveCount(0);
  await playground.editor.press('ControlOrMeta+z');
  await expect(playground.squiggles).toHaveText(['Wats']);
});

test('the list shows every problem, with its trace, and what `dump` says', async ({
  playground,
}) => {
  await playground.setText(`dump "hello " # !add(1, 2);
multiclass Pair<int n> { def a { assert !gt(n, 0), "n is not positive"; } }
defm P : Pair<0>;
def B : Unknown;`);
  await expect(playground.problems).toContainText(['n is not positive', 'Unknown', 'hello 3']);
  await expect(playground.problems.first().getByRole('button', { name: /:3$/ })).toBeVisible();
});

test('a problem that appears does not cover the line being typed', async ({ playground, page }) => {
  await playground.setText('// filler\n'.repeat(100));
  await page.keyboard.type('def Last : Nope;');
  await expect(playground.problems).toContainText(['Nope']);
  await expect(playground.squiggles).toBeInViewport();
});

test('a code opens its explanation', async ({ playground, page }) => {
  await playground.setText(TYPO);
  const code = playground.problems.locator('.problem-code');
  await code.click();
  const dialog = page.getByRole('dialog', { name: await code.textContent() });
  await expect(dialog.locator('pre').first()).toContainText('def');
  await page.keyboard.press('Escape');
  await expect(code).toBeFocused();
});

test('non-ASCII text does not shift a squiggle or a fix', async ({ playground }) => {
  const text = '// 😀😀 é\nclass L { int Watts; }\ndef D : L { string s = "中😀é"; let Wats = 1; }';
  await playground.setText(text);
  await expect(playground.squiggles).toHaveText(['Wats']);
  await playground.problems.getByRole('button', { name: /^Fix/ }).click();
  expect(String(await playground.download())).toBe(text.replace('Wats', 'Watts'));
});

for (const [name, end] of Object.entries({ CRLF: '\r\n', CR: '\r' })) {
  test(`editing keeps ${name} line ends`, async ({ playground, page }) => {
    const text = TYPO.replaceAll('\n', end);
    await playground.openFiles({ 'lamp.td': text });
    await expect(playground.squiggles).toHaveText(['Wats']);
    await playground.problems.getByRole('button', { name: /^Fix/ }).click();
    await playground.append('def A;');
    await page.keyboard.press('Enter');
    await playground.type('def B;\ndef C;');
    await expect(playground.names).toHaveText(['Desk', 'A', 'B', 'C']);
    const expected = `${text.replace('Wats', 'Watts')}def A;${end}def B;${end}def C;`;
    expect(String(await playground.download())).toBe(expected);
  });
}

const SAVED = `// é😀\n${TYPO}`;
const ENCODED = {
  'a byte-order mark': Buffer.from(`\ufeff${SAVED}`),
  'UTF-16': Buffer.from(`\ufeff${SAVED}`, 'utf16le'),
  'big-endian UTF-16': Buffer.from(`\ufeff${SAVED}`, 'utf16le').swap16(),
};
for (const [name, bytes] of Object.entries(ENCODED)) {
  test(`a file with ${name} is read, with a warning`, async ({ playground }) => {
    await playground.openFiles({ 'lamp.td': bytes });
    await expect(playground.editor.locator('.cm-line').first()).toHaveText('// é😀');
    await expect(playground.source.locator('.cm-lintRange-error')).toHaveText(['Wats']);
    await expect(playground.source.locator('.problems .problem-warning')).toHaveCount(1);
    expect(await playground.download()).toEqual(bytes);
  });
}

test('bytes that are not UTF-8 do not shift a squiggle', async ({ playground }) => {
  await playground.openFiles({ 'a.td': Buffer.from('/* Größe ä */ def A : Nope;', 'latin1') });
  await expect(playground.source.locator('.cm-lintRange-error')).toHaveText(['Nope']);
});

test("the language switch admits what LLVM's main branch has added", async ({
  playground,
  page,
}) => {
  await playground.setText('class C { list<int> l = [1]; }\ndef A : C { let append l = [2]; }');
  await expect(playground.problems).toContainText(['came with LLVM 23']);
  await page.getByRole('combobox', { name: 'Language' }).selectOption('trunk');
  await expect(playground.record('A')).toContainText('l = [1, 2]');
  await expect(playground.problems).toHaveCount(0);
});

test('typing over a selection breaks no rule of the policy', async ({ playground, page }) => {
  await playground.editor.press('ControlOrMeta+a');
  await page.keyboard.type('def Typed;');
  await expect(playground.names).toHaveText(['Typed']);
});
