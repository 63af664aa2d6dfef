// The Diff view: pinning a baseline, applying a patch, and the checks on predicates.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CORPUS, expect, needs, PACKED_LLVM, SHARED, test, visit } from './fixtures.js';

async function applyPatch(playground, text) {
  await playground.results.getByRole('textbox', { name: 'Unified diff' }).fill(text);
  await playground.button('Apply patch').click();
}

test('the example: a lost predicate is mended, and the diff outlasts a reload', async ({
  playground,
  page,
}) => {
  const { results } = playground;
  await playground.openExample('diff/lost-predicate');
  await expect(playground.problems).toContainText('DOT_wide loses HasDot');
  await playground.button('Pin baseline').click();
  await expect(results).toContainText('No record differs');

  await playground.replace('let SubtargetPredicate = HasWide', 'let EncodingPredicate = HasWide');
  await expect(results).toContainText('2 named records changed in 5 fields');
  await expect(results).toContainText('1 gone');
  await expect(playground.problems).toHaveCount(0);
  const changes = results.locator('.diff-change');
  await expect(changes).toHaveCount(7);
  await expect(results).toContainText('1 class changed in 2 fields');
  await expect(changes.last()).toHaveText('~class Wide.EncodingPredicate Always → HasWide');
  await results.getByRole('button', { name: /^new assignment/ }).click();
  await expect(changes).toHaveCount(5);
  await results.getByRole('searchbox').fill('dot .pred');
  await expect(changes).toHaveText(['~DOT_wide.Predicates +HasDot']);

  await playground.button('Predicates').click();
  await expect(results).toContainText('!filter(p, [SubtargetPredicate');
  await playground.showView('Diff');

  await playground.saved();
  await page.reload();
  await expect(results).toContainText('changed in 5 fields');
  await playground.button('Pin again').click();
  await expect(results).toContainText('No record differs');
  await playground.button('Unpin').click();
  await expect(results).toContainText('What does a change do?');
});

test('a patch changes nothing unless it fits, and the plain rule can be chosen', async ({
  playground,
}) => {
  const { results } = playground;
  await playground.openExample('diff/lost-predicate');
  const patch = (line) =>
    `--- a/lib/lost-predicate.td\n+++ b/lib/lost-predicate.td\n@@ -1,3 +1,3 @@
 class Processor<list<Feature> features> { list<Feature> Features = features; }
-${line}
+def Wren : Processor<[]>;
 def Falcon : Processor<[FeatureWide, FeatureDot]>;\n`;
  await playground.button('Patch').click();
  await applyPatch(playground, patch('def <b>Robin</b>;'));
  await expect(results.getByRole('alert')).toContainText(
    'where the patch expects def <b>Robin</b>;',
  );
  await expect(playground.editor).toContainText('Sparrow');

  await applyPatch(playground, patch('def Sparrow : Processor<[FeatureWide]>;'));
  await expect(results.locator('.diff-change')).toHaveText([
    '+Wren : Processor',
    '−Sparrow : Processor',
  ]);
  await expect(playground.problems).toHaveCount(0);
  await playground.button('Checks').click();
  await results.getByRole('checkbox', { name: /every lost predicate/ }).check();
  await expect(playground.problems).toHaveCount(1);
});

test('a baseline that a link gives is evaluated with the headers that only it includes', async ({
  playground,
  page,
}) => {
  needs(PACKED_LLVM);
  const { results } = playground;
  await playground.showView('Diff');
  await playground.setText('include "llvm/CodeGen/SDNodeProperties.td"\ndef Mine;');
  await playground.button('Pin baseline').click();
  await expect(results).toContainText('No record differs');
  await playground.setText('class C { int X; } def Mine : C { let X = 1; let X = 2; }');
  await expect(playground.source.locator('.cm-lintRange-hint')).toHaveText('X = 1');

  const link = await playground.link();
  await page.goto('about:blank');
  await visit(page, link);
  await expect(results).toContainText(/1 named record changed in 1 field, \d+ removed/);
  await expect(results).toContainText('−SDNPCommutative');
  await playground.button('Checks').click();
  await results.getByRole('checkbox', { name: /always overridden/ }).uncheck();
  await expect(playground.squiggles).toHaveCount(0);
});

const PATCH = `--- a/a.td\n+++ b/a.td\n@@ -1,2 +1,2 @@\n-def A;\n+def Patched;\n def B;
--- a/a.cpp\n+++ b/a.cpp\n@@ -1 +1 @@\n-int a;\n+int b;\n`;

test('a patch that is undone is no longer claimed, and what was typed since stays', async ({
  playground,
  page,
}) => {
  const { results } = playground;
  await playground.openFiles({ 'a.td': 'def A;\ndef B;\n' });
  await playground.showView('Diff');
  await playground.button('Patch').click();
  await applyPatch(playground, PATCH);
  await expect(results).toContainText('Applied a patch to 1 file');
  await playground.editor.press('ControlOrMeta+z');
  await expect(results).toContainText('No record differs');
  await expect(page.getByText('Applied a patch')).toHaveCount(0);

  await playground.editor.press('ControlOrMeta+Shift+z');
  await playground.append('def Typed;');
  await playground.button('Undo: Applied a patch to 1 file').click();
  await expect(playground.editor).toHaveText('def A;def B;def Typed;');
  await expect(results).toContainText('What does a change do?');
  await expect(results).not.toContainText('Applied');
});

test('a baseline of another root or other settings is said to be; Unpin can be undone', async ({
  playground,
  page,
}) => {
  const { results } = playground;
  await playground.openFiles({ 'a.td': 'def A;', 'top.td': 'include "a.td"\ndef Top;' });
  await playground.showView('Diff');
  await playground.button('Pin baseline').click();
  await expect(results).toContainText('No record differs');
  await expect(results).not.toContainText('Different');
  await page.getByRole('combobox', { name: 'Language' }).selectOption('trunk');
  await expect(results).toContainText('language: 22; now trunk');
  await playground.fileTab('a.td').click();
  await playground.button('Make root').click();
  await expect(results).toContainText(
    'The baseline is of top.td, and the present records are of a.td',
  );

  await playground.button('Unpin').click();
  await expect(results).toContainText('What does a change do?');
  await playground.button('Undo').click();
  await expect(results.locator('.diff-change')).toHaveText(['−Top']);
});

test('while results are stale, Pin refuses and Fix works on the present text', async ({
  playground,
  page,
}) => {
  const { results } = playground;
  await playground.setText('def A;');
  await playground.showView('Diff');
  await playground.append('def Broken : Missing;');
  await playground.button('Pin baseline').click();
  await expect(results).toContainText('Nothing was pinned');
  await expect(playground.button('Unpin')).toBeHidden();

  await playground.openExample('sdnode/stray-glue');
  await playground.editor.press('ControlOrMeta+Home');
  await playground.type('def Broken : Missing;\n');
  await expect(results).toHaveAttribute('data-stale', 'true');
  const fix = results.getByRole('button', { name: 'Fix: Remove SDNPInGlue from toy_copy' });
  await fix.click();
  const text = String(await playground.download());
  expect(text).toMatch(/^def Broken : Missing;\n/);
  expect(text).toContain('[SDNPHasChain, SDNPOutGlue, SDNPMayLoad,');
  await fix.click();
  await expect(page.getByRole('alert')).toContainText('has changed since');
});

test('the DPP patch on the AMDGPU of LLVM 18', async ({ playground }) => {
  const llvm = join(CORPUS, 'llvm-18/llvm');
  const patch = join(SHARED, 'inputs/dpp-predicates.patch');
  needs(llvm, patch);
  await playground.openFolder(llvm, 'AMDGPU.td');
  await playground.showView('Diff');

  const { results } = playground;
  await playground.button('Patch').click();
  await applyPatch(playground, readFileSync(patch, 'utf8'));
  await expect(results).toContainText('2,760 named records changed in 5,520 fields', {
    timeout: 100_000,
  });
  await results.getByRole('searchbox').fill('V_FMAC_F32_dpp8_gfx10');
  await expect(results.locator('.diff-change')).toHaveText([
    '~V_FMAC_F32_dpp8_gfx10.Predicates −HasDPP8 +HasDLInsts',
    '~V_FMAC_F32_dpp8_gfx10.SubtargetPredicate HasDPP8 → HasDLInsts',
  ]);
});
