// Builds the sample sites with Sphinx and mdBook, serves them as plain files, and edits their blocks.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../optional.js';
import { Block, expect, test } from './blocks.js';

/** Builds a copy of an example that has the site in `home`, and gives the folder of its pages. */
function build(example, home, program, ...flags) {
  const info = test.info();
  if (spawnSync(program, ['--version']).error) {
    console.log(`SKIPPED: "${info.title}", since ${program} is not on PATH`);
    info.skip();
  }
  const cwd = info.outputPath(example);
  cpSync(join(ROOT, 'examples', example), cwd, { recursive: true });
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
    folder: build('sphinx', '_static/tdlab', 'sphinx-build', '.', '_build'),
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
    folder: build('mdbook', 'src/tdlab', 'mdbook', 'build', '-d', '_build'),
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
