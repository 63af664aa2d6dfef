// What a newcomer's slips lead to: files that are not included, names with dots, and help that fits the page.
import { expect, test } from './fixtures.js';

const MAIN = 'class Lamp;\ndef Desk : Lamp;\n';
const PATCH = '--- a/main.td\n+++ b/main.td\n@@ -1 +1 @@\n-class Lamp;\n+class Light;\n';
const heading = (playground) => playground.source.locator('.problems-head');

test('a file that the root does not include says so, and can be included', async ({
  playground,
}) => {
  await playground.openFiles({ 'main.td': MAIN });
  await playground.openFiles({ 'more.td': 'def Hall : Lamp;\n' });
  await expect(playground.source).toContainText('main.td does not include more.td');
  await expect(heading(playground)).toContainText('This file is not checked');
  await expect(playground.fileTab('main.td')).toContainText('root');

  await playground.button('Include it').click();
  await expect(heading(playground)).toContainText('None');
  await expect(playground.names).toHaveText(['Desk', 'Hall']);
});

test('only a related file becomes the root by itself', async ({ playground }) => {
  await playground.openFiles({ 'change.patch': PATCH, 'main.td': MAIN });
  await expect(playground.fileTab('main.td')).toContainText('root');
  await playground.openFiles({ 'other.patch': PATCH });
  await expect(playground.source).toContainText('other.patch is a patch');
  await playground.openFiles({ 'a.td': 'def A;\n', 'b.td': 'def B;\n' });
  await expect(playground.fileTab('main.td')).toContainText('root');

  await playground.fileTab('main.td').click();
  await playground.button('Remove file').click();
  await expect(playground.names).toHaveCount(0);
  await expect(playground.fileTab('main.td')).toContainText('root');

  await playground.fileTab('b.td').click();
  await playground.button('Evaluate it instead').click();
  await expect(playground.names).toHaveText(['B']);
  await playground.openFiles({ 'top.td': 'include "b.td"\n' });
  await expect(playground.fileTab('top.td')).toContainText('root');
});

test('a def named A.S is not the field S of A', async ({ playground }) => {
  await playground.openFiles({ 'main.td': 'def A { int S = 1; }\ndef "A.S" { int T = 2; }\n' });
  const title = playground.results.locator('.why-bar h2');
  await playground.record('A.S').getByRole('button', { name: 'A.S', exact: true }).click();
  await expect(title).toHaveText('def A.S');
  await expect(title.getByRole('button')).toHaveCount(0);
  await playground.button('All records').click();
  await playground.record('A').getByRole('button', { name: 'S', exact: true }).click();
  await expect(title.getByRole('button')).toHaveText('A');
});

test('help speaks of settings, and operands are offered after `ins`', async ({
  playground,
  page,
}) => {
  await playground.openFiles({ 'main.td': 'include "absent.td"\n' });
  await expect(playground.problems).toContainText('the include folders, not beside');
  await playground.button('missing-file').click();
  await expect(page.getByRole('dialog')).toContainText('each include folder in turn');
  await page.keyboard.press('Escape');

  await playground.setText('class Operand; def imm : Operand; def ins; def Last;\n');
  await expect(playground.names).toContainText(['Last']);
  await playground.editor.pressSequentially('defvar d = (ins ');
  await expect(playground.source.getByRole('option').first()).toContainText('imm');
});
