// Builds sites with real generators, serves them as plain files, and edits and counts their blocks.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { nativeProgram, ROOT } from '../optional.js';
import { Block, expect, test } from './blocks.js';
import { needs } from './fixtures.js';

function needsProgram(program) {
  if (!spawnSync(program, ['--version']).error) return;
  console.log(`SKIPPED: "${test.info().title}", since ${program} is not on PATH`);
  test.skip();
}

/** Builds a copy of some sources that has the site in `home`, and gives the folder of its pages. */
function build(sources, home, program, ...flags) {
  needsProgram(program);
  const info = test.info();
  const cwd = info.outputPath(basename(sources));
  cpSync(join(ROOT, sources), cwd, { recursive: true });
  cpSync(join(ROOT, 'target/site'), join(cwd, home), { recursive: true });
  execFileSync(program, flags, { cwd, stdio: 'pipe' });
  return join(cwd, '_build');
}

test('the Sphinx site is live, and readable without JavaScript', async ({
  page,
  serve,
  browser,
}) => {
  const { url } = await serve({
    folder: build('examples/sphinx', '_static/tdlab', 'sphinx-build', '.', '_build'),
  });
  await page.goto(url);
  const registers = await Block.at(page, 0);
  await expect(registers.names).toHaveText(['R0', 'R1']);
  await registers.setText('class Register { string AsmName = "zero"; }\ndef R0 : Register;');
  await expect((await Block.at(page, 1)).record('CLEAR')).toContainText('"clear zero"');
  await registers.button('Reset').click();

  const mistake = await Block.at(page, 2);
  await expect(mistake.box).toContainText('Meant to fail');
  await mistake.button(/^Fix/).click();
  await expect(mistake.record('SP')).toContainText('"sp"');
  await expect((await Block.at(page, 3)).element.locator('.results')).toContainText('ToyISD::ABS');

  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(url);
  await expect(plain.locator('pre').filter({ visible: true })).toHaveCount(4);
  await plain.close();
});

test("the mdBook is live, follows the book's theme and keeps keys from it", async ({
  page,
  serve,
}) => {
  const { url } = await serve({
    folder: build('examples/mdbook', 'src/tdlab', 'mdbook', 'build', '-d', '_build'),
  });
  await page.goto(`${url}classes.html`);
  const hall = await Block.at(page, 1);
  await expect(hall.names).toHaveText(['Hall']);
  await hall.editor.press('ControlOrMeta+End');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.type(' def stairs : Lamp<7>;');
  await expect(hall.record('stairs')).toContainText('Watts = 7');
  await expect((await Block.at(page, 2)).box).toContainText('Meant to fail');

  await page.evaluate(() => scrollTo(0, 0));
  await page.getByTitle('Change theme').click();
  await page.getByRole('menuitem', { name: 'Navy' }).click();
  await expect(hall.box).toHaveAttribute('data-theme', 'dark');

  await page.goto(`${url}multiclasses.html`);
  const pair = await Block.at(page, 0);
  await expect(pair.names).toHaveText(['DeskDim', 'DeskFull']);
  await expect(pair.editor).not.toContainText('class Lamp');
  await expect(page.locator('pre', { hasText: 'ARGUMENTS' })).toBeVisible();
});

/** Each block of tests/sites fails an assertion that names it. Those that are no blocks begin with `not`. */
const namesIn = (text) => [...new Set(text.match(/block-[a-z-]+(?=")/g))];

const GENERATORS = [
  ['Sphinx', 'sphinx/index.rst', 'index.html', 'sphinx-build', '.', '_build'],
  ['MyST', 'sphinx/myst.md', 'myst.html', 'sphinx-build', '.', '_build'],
  ['Hugo', 'hugo/content/_index.md', 'index.html', 'hugo', '-d', '_build'],
  ['MkDocs', 'mkdocs/docs/index.md', 'index.html', 'mkdocs', 'build', '-d', '_build'],
  ['mdBook', 'mdbook/src/blocks.md', 'blocks.html', 'mdbook', 'build', '-d', '_build'],
];

for (const [name, source, built, ...command] of GENERATORS) {
  test(`tdlab test sees just the blocks that are live in a page of ${name}`, async ({
    page,
    serve,
  }) => {
    needs(nativeProgram('debug'));
    if (source.startsWith('sphinx')) needsProgram('myst-anchors');
    const folder = build(`tests/sites/${source.split('/')[0]}`, 'tdlab', ...command);
    const script = '<script src="embed.js" data-upgrade></script>';
    const files = { [built]: readFileSync(join(folder, built), 'utf8') + script };
    const { url } = await serve({ folder: join(ROOT, 'target/site'), files });
    await page.goto(url + built);
    const live = namesIn((await page.locator('tdlab-playground').allTextContents()).join());
    expect(live.length).toBeGreaterThan(1);
    expect(live.join()).not.toContain('block-not');
    for (const path of [join(ROOT, 'tests/sites', source), join(folder, built)]) {
      const { stdout, stderr } = spawnSync(nativeProgram('debug'), ['test', path], {
        encoding: 'utf8',
      });
      expect(namesIn(stderr), path).toEqual(live);
      expect(stderr, path).not.toContain('[syntax]');
      expect(stdout, path).toBe(`0 passed, ${live.length} failed, 0 skipped\n`);
    }
  });
}
