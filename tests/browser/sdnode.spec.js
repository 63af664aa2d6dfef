// The SDNodes view, and its findings in the editor.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, needs, PACKED_LLVM, SHARED, test } from './fixtures.js';

const card = (playground, name) => playground.results.locator(`[data-node="${name}"]`);
const ports = (node, side, box = 0) =>
  node.getByRole('list', { name: side }).nth(box).getByRole('listitem');

test('AMDGPU’s two repeated constraints are flagged, and fixing one spares Target.td', async ({
  playground,
}) => {
  const files = ['amdgpu-nodes-root.td', 'amdgpu-nodes.td'].map((name) =>
    join(SHARED, 'inputs', name),
  );
  needs(PACKED_LLVM, ...files);
  await playground.openFiles(files);
  const whole = await playground.statements();
  await playground.showView('SDNodes');

  const described = readFileSync(files[1], 'utf8').match(/^def \w+ *: *SDNode *</gm).length;
  await expect(playground.button(`Yours ${described}`)).toBeVisible();
  await expect(playground.problems).toHaveText([
    /AMDGPUconstdata_ptr repeats the constraint SDTCisVT<0, iPTR>/,
    /AMDGPUExportOp repeats the constraint SDTCisInt<1>/,
  ]);
  await playground.results.getByRole('button', { name: /^Flagged/ }).click();
  await expect(ports(card(playground, 'AMDGPUconstdata_ptr'), 'Operands')).toHaveText(['1 any']);

  await playground.fileTab('amdgpu-nodes.td').click();
  await playground.replace('SDTCisVT<0, iPTR>]>', 'SDTCisVT<1, iPTR>]>');
  await expect(playground.problems).toHaveText([/AMDGPUExportOp/]);
  await expect(card(playground, 'AMDGPUconstdata_ptr')).toHaveCount(0);
  const again = await playground.statements();
  expect(again).toBeGreaterThan(0);
  expect(again).toBeLessThan(Math.min(200, whole / 10));
});

test('a node is drawn with its ports in order, their types and their ties', async ({
  playground,
}) => {
  await playground.openExample('sdnode/first-nodes');
  await expect(playground.problems).toHaveCount(0);
  const add = card(playground, 'toy_addc');
  await expect(ports(add, 'Operands')).toHaveText(['2 T integer', '3 T integer']);
  await expect(ports(add, 'Results')).toHaveText(['0 T integer', '1 i1']);

  await playground.results.getByRole('searchbox').fill('variadic call');
  const call = card(playground, 'toy_call');
  await expect(ports(call, 'Operands')).toHaveText(['ch', '0 pointer', 'registers…', 'glue?']);
  await expect(ports(call, 'Results')).toHaveText(['ch', 'glue']);
  await expect(add).toHaveCount(0);
});

test('slips are underlined in the editor, and a fix in the view mends one', async ({
  playground,
  page,
}) => {
  // The editor draws only the lines in sight.
  await page.setViewportSize({ width: 1280, height: 1400 });
  await playground.openExample('sdnode/slips');
  // The names of arguments would cut the underlines into pieces.
  await playground.button('Hints').click();
  await expect(playground.squiggles).toHaveText([
    'SDTCisSameAs<0, 2>',
    'SDTCisVT<2, OtherVT>',
    'SDTCisSameAs<0, 1>',
    'toy_swap64',
    'SDNPOptInGlue',
  ]);
  await card(playground, 'toy_fmadd').getByRole('button', { name: /^Fix/ }).click();
  await expect(playground.editor).toContainText('SDTCisSameAs<0, 3>');
  await expect(playground.squiggles).toHaveCount(4);
});

test('the stray glue shows as a missing port, and its fix removes the property', async ({
  playground,
}) => {
  await playground.openExample('sdnode/stray-glue');
  const copy = card(playground, 'toy_copy');
  await expect(copy.locator('[data-flaw]')).toHaveText(['no glue']);
  await expect(copy).toContainText('6 operands expected, 5 found (LLVM 22 aborts here)');

  await copy.getByRole('button', { name: 'Fix: Remove SDNPInGlue from toy_copy' }).click();
  await expect(copy.getByText('passes')).toBeVisible();
  await expect(playground.editor).toContainText('[SDNPHasChain, SDNPOutGlue, SDNPMayLoad,');
  await expect(playground.problems).toHaveCount(0);
});

test('a pasted dump is verified under the chosen settings, and survives a reload', async ({
  playground,
  page,
}) => {
  await playground.openExample('sdnode/first-nodes');
  await playground.results.getByRole('button', { name: 'Verify a DAG dump' }).click();
  const dump = [
    't3: i64,ch = ToyISD::CYCLES t0',
    't4: f32,f32,ch = ToyISD::LOAD_PAIR<(load (s64) from <b>)> t3:1, t3',
  ].join('\n');
  await playground.results.getByLabel('DAG dump').fill(dump);
  await expect(playground.results.getByText('passes')).toHaveCount(2);

  await playground.results.getByLabel('Pointer width').selectOption('32');
  await playground.results.getByLabel('Hardware mode').selectOption('DefaultMode');
  const verdicts = [
    /result #0 must be i32 in mode DefaultMode, but is i64 \(LLVM 22 aborts here\)/,
    /operand #1 must be a pointer of 32 bits, but is i64 DAG dump:2/,
  ];
  await expect(playground.problems).toHaveText(verdicts);
  await expect(ports(card(playground, 'toy_load_pair'), 'Operands', 1)).toHaveText([
    '#0 ch',
    '#1 ✕ i64',
  ]);

  await page.reload();
  await expect(playground.results.getByLabel('DAG dump')).toHaveValue(dump);
  await expect(playground.problems).toHaveText(verdicts);
});

test('the generated C++ follows the namespace, and names the nodes that it skips', async ({
  playground,
}) => {
  await playground.setText(`include "tdlab/sdnode.td"
def Sparrow : Target;
def ret : SDNode<"SPISD::RET", SDTNone>;
def bare : SDNode<"BARE", SDTNone>;`);
  await playground.showView('SDNodes');
  await expect(playground.results).toContainText('no node of Sparrow is in the namespace');
  await playground.button('Generated C++').click();
  await expect(playground.results).toContainText('skipped node: invalid enum name');

  await playground.results.getByLabel('Namespace').fill('SPISD');
  await expect(playground.results).toContainText('RET = ISD::BUILTIN_OP_END');
  await expect(playground.problems).toHaveText([/invalid-opcode/]);
  const saved = await playground.download(playground.button('Download'));
  expect(saved.toString()).toContain('{0, 0, 0, 0, 0, 1, 0, 0}, // RET');
});

test('a node of the wrong shape is reported, and the others still show', async ({ playground }) => {
  await playground.setText(`include "tdlab/sdnode.td"
def broken : SDNode<"ToyISD::BROKEN", ?>;
def whole : SDNode<"ToyISD::<img src=x>", SDTNone>;`);
  await playground.showView('SDNodes');
  await expect(playground.results).toContainText('broken.TypeProfile should be an SDTypeProfile');
  await expect(card(playground, 'whole')).toContainText('ToyISD::<img src=x>');
});

test('a fix that other records share says so, and is not what Enter takes', async ({
  playground,
  page,
}) => {
  await playground.setText(`include "tdlab/sdnode.td"
multiclass Nodes { def _copy : SDNode<"ToyISD::" # NAME, SDTNone, [SDNPHasChain, SDNPInGlue]>; }
defm a : Nodes; defm b : Nodes;
def : BuiltNode<[ch], (a_copy ch)>;`);
  await expect(playground.problems).toHaveCount(1);
  await playground.editor.press('ControlOrMeta+End');
  await page.keyboard.press('ControlOrMeta+.');
  await expect(playground.source.getByRole('option')).toHaveText([
    /Explain/,
    /Remove SDNPInGlue from a_copy \(also changes 1 other record\)/,
  ]);
});
