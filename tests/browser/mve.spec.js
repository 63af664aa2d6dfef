// The MVE view: families, one intrinsic in full, mistakes, and the generated files.
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { CORPUS, expect, needs, PACKED_LLVM, SHARED, test } from './fixtures.js';

const BASIC = 'clang/include/clang/Basic';

/** The parts of the view. */
function parts({ results }) {
  return {
    families: results.getByRole('listbox', { name: 'Families' }).getByRole('option'),
    members: results.getByRole('group', { name: 'Parameter types' }).getByRole('button'),
    filter: results.getByRole('searchbox', { name: 'Filter intrinsics' }),
    shown: results.getByRole('article'),
    ir: results.getByRole('group', { name: 'LLVM IR' }),
    dag: results.getByRole('group', { name: 'The codegen dag' }),
    title: results.getByRole('heading', { level: 2 }),
    slot: (name) => results.getByRole('listitem', { name, exact: true }),
    fact: (name) => results.locator(`dt:text-is("${name}") + dd`),
  };
}

test('LLVM 10’s files give 1,615 intrinsics, and the assumed fields are named', async ({
  playground,
}) => {
  const files = [
    join(CORPUS, 'llvm-10', BASIC, 'arm_mve.td'),
    join(SHARED, 'inputs/arm_mve_defs.td'),
  ];
  needs(...files);
  await playground.openFiles(files);
  await playground.showView('MVE');
  const { results } = playground;
  const { filter, members, title } = parts(playground);
  await expect(results).toContainText('1,615 intrinsics');
  await expect(results.getByRole('status').first()).toContainText(
    /lacks builtinExtension and headerOnly.*assumes "mve" and 0/,
  );

  await filter.fill('vabdq_m_u16');
  await expect(title).toHaveText('vabdq_m_u16');
  await expect(members.and(results.locator('[aria-pressed=true]'))).toContainText(
    'uint16x8_t vabdq_m_u16(uint16x8_t inactive, uint16x8_t a, uint16x8_t b, mve_pred16_t pred)',
  );

  await playground.button('Generated files').click();
  const header = String(await playground.download(playground.button('Download')));
  expect(new Set(header.match(/__builtin_arm_mve_\w+/g)).size).toBe(1615);
});

test('Clang’s CDE file opens on its own header', async ({ playground }) => {
  const files = ['arm_cde.td', 'arm_mve_defs.td'].map((name) =>
    join(CORPUS, 'llvm-21', BASIC, name),
  );
  needs(...files);
  await playground.openFiles(files);
  await playground.showView('MVE');
  await expect(parts(playground).members).toHaveText([
    /uint32_t __arm_cx1\(int cp, uint32_t imm\)/,
  ]);
  await expect(parts(playground).fact('Guard')).toHaveText('__ARM_FEATURE_CDE');
  await playground.button('Generated files').click();
  await expect(playground.results).toContainText('#ifndef __ARM_CDE_H');
});

test('a family lists the prototypes of all its records, and follows edits', async ({
  playground,
}) => {
  await playground.openExample('mve/vector-add');
  const { families, members, fact, shown } = parts(playground);
  await expect(families).toHaveText(['vaddq8', 'vaddq_n6']);
  await members.filter({ hasText: 'vaddq_f32' }).click();
  await expect(fact('Polymorphic name')).toHaveText('vaddq');
  await expect(fact('Guard')).toHaveText('__ARM_FEATURE_MVE & 2');
  await expect(fact('Made by')).toContainText('def vaddq_float');
  await expect(shown).toContainText('(fadd $a, $b)');
  await expect(shown).toContainText('return Builder.CreateFAdd(Val0, Val1);');

  await playground.replace('(fadd $a, $b)', '(fsub $b, $a)');
  await expect(shown).toContainText('return Builder.CreateFSub(Val0, Val1);');
  await expect(shown).toContainText('Value *Val0 = EmitScalarExpr(E->getArg(1));');
});

test('the view follows the cursor, and links lead to siblings and to the source', async ({
  playground,
  page,
}) => {
  await playground.openExample('mve/predicated');
  const { title, fact, members, families } = parts(playground);
  await members.filter({ hasText: '_u16' }).click();
  await playground.find('sub_predicated');
  await expect(title).toHaveText('vsubq_u16');
  await expect(families.and(page.locator('[aria-selected=true]'))).toHaveText('vsubq6');

  await expect(fact('Siblings').getByRole('button')).toHaveText(['vsubq_m_u16', 'vsubq_x_u16']);
  await playground.button('vsubq_x_u16').click();
  await expect(title).toHaveText('vsubq_x_u16');
  await playground.button('vsubq_x_s8').click();
  await expect(title).toHaveText('vsubq_x_s8');

  await playground.find('icmp_eq');
  await expect(title).toHaveText('vcmpeqq_s8');
  await families.filter({ hasText: 'vmulq_m' }).click();
  await playground.button('defm vmulq : Arithmetic').click();
  await expect(playground.source.locator('.cm-activeLine')).toContainText('mul_predicated');
  await expect(title).toHaveText('vmulq_m_s8');
});

test('“Made by” leads to the source, and keeps the intrinsic that the filter found', async ({
  playground,
}) => {
  await playground.openExample('mve/shift-by-immediate');
  const { title, fact, filter } = parts(playground);
  const line = playground.source.locator('.cm-activeLine');
  await filter.fill('vshrq_n_s16');
  await expect(title).toHaveText('vshrq_n_s16');
  await fact('Made by').getByRole('button').first().click();
  await expect(line).toContainText('def vshrq_n');

  // The type that is shown also carries over to the next statement under the cursor.
  await playground.find('def vshlq_n');
  await expect(title).toHaveText('vshlq_n_s16');
});

test('“Made by” keeps its intrinsic when a line has two statements', async ({ playground }) => {
  await playground.openExample('mve/shift-by-immediate');
  const { title, fact, filter, members } = parts(playground);
  const def = (name) => `def ${name} : Intrinsic<Vector, (args Vector:$a), (id $a)>;`;
  await playground.setText(
    `include "tdlab/mve.td"\nlet params = T.Int in { ${def('vleftq')} ${def('vrightq')} }\n`,
  );
  await filter.fill('vleftq_s16');
  await expect(title).toHaveText('vleftq_s16');
  await fact('Made by').getByRole('button').first().click();
  await expect(playground.source.locator('.cm-activeLine')).toContainText('def vleftq');
  await members.filter({ hasText: '_u32' }).click();
  await expect(title).toHaveText('vleftq_u32');
});

test('a type shows its lanes and how it was derived', async ({ playground }) => {
  await playground.openExample('mve/widening');
  const { filter, slot, title } = parts(playground);
  await filter.fill('vmovltq_s16');
  await expect(title).toHaveText('vmovltq_s16');
  await expect(slot('result')).toContainText('DoubleSize<Scalar> of s16 is s32');
  await expect(slot('result').locator('rect')).toHaveCount(4);
  await expect(slot('$a').locator('rect')).toHaveCount(8);
  await filter.fill('nothing like it');
  await expect(playground.results).toContainText('No intrinsics match');
});

test('an immediate can be tried against its range and rule', async ({ playground }) => {
  await playground.openExample('mve/shift-by-immediate');
  const { slot, families, members } = parts(playground);
  await expect(slot('$step')).toContainText('from 1 to 8, which must be a power of 2');
  for (const [value, verdict] of [
    ['4', 'accepted'],
    ['3', 'not a power of 2'],
    ['0x10', 'outside 1 to 8'],
    ['<b>', 'not a 64-bit integer'],
  ]) {
    await slot('$step').getByRole('textbox').fill(value);
    await expect(slot('$step').locator('output')).toHaveText(verdict);
  }

  await families.filter({ hasText: 'vshrq_n' }).click();
  await slot('$count').getByRole('textbox').fill('16');
  await expect(slot('$count').locator('output')).toHaveText('outside 1 to 8');
  await members.filter({ hasText: '_s16' }).click();
  await expect(slot('$count').locator('output')).toHaveText('accepted');
});

test('mistakes are marked in the editor, and a failing row leaves the others showing', async ({
  playground,
}) => {
  await playground.openExample('mve/mistakes');
  const { families, members, shown } = parts(playground);
  const first = ['vandq', '$rihgt', 'HalfVector', 'mul', 'add', 'vsubq', 'vzeroq'];
  await expect(playground.squiggles).toContainText(first);
  await families.filter({ hasText: 'vnarrowq' }).click();
  await expect(members.filter({ hasText: 'cannot be generated' })).toHaveCount(2);
  await expect(members.filter({ hasText: 'int8x16_t vnarrowq_s16(int16x8_t a)' })).toHaveCount(1);
  await expect(shown).toContainText('there is no 4-bit integer type');

  await playground.button('Generated files').click();
  await expect(playground.results).toContainText(
    'arm_mve.h cannot be generated, because of 3 errors',
  );
});

test('each line of IR is linked to its node of the dag', async ({ playground, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await playground.openExample('mve/vector-add');
  const { filter, title, ir, dag } = parts(playground);
  await filter.fill('__arm_vaddq_n_s16');
  await expect(title).toHaveText('vaddq_n_s16');
  await expect(ir).toContainText('%2 = add <8 x i16> %a, %1');

  const marked = (part) => part.locator('[data-marked=true]');
  await ir.getByRole('button', { name: 'insertelement' }).hover();
  await expect(marked(dag)).toHaveText(['(splat ', '$b', ')']);
  await dag.getByText('$a').hover();
  await expect(marked(ir)).toHaveText([/= add/]);
  await ir.getByRole('button', { name: 'shufflevector' }).click();
  await expect(playground.source.locator('.cm-activeLine')).toContainText('(splat $b)');
  await expect(title).toHaveText('vaddq_n_s16');

  await playground.button('Copy FileCheck test').click();
  await expect(playground.button('Copied')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^\/\/ RUN: %clang_cc1 [^]*\[\[TMP2:%\.\*\]\] = add <8 x i16> [^]*return vaddq_n_s16\(a, b\);/,
  );
});

test('calls are held against the packed intrinsics, and a fix brings the IR', async ({
  playground,
}) => {
  needs(PACKED_LLVM);
  await playground.openExample('mve/mistakes');
  const { shown, ir } = parts(playground);
  await expect(shown).toContainText('LLVM has no intrinsic llvm.arm.mve.vadb');
  await expect(shown).toContainText('There is no IR to show');
  await shown.getByRole('button', { name: /Change to/ }).click();
  await expect(ir).toContainText('call <16 x i8> @llvm.arm.mve.vabd.v16i8(');
  await expect(shown).toContainText('with the intrinsics of llvm/IR/Intrinsics.td');
});

test('“Only mine” shows the chosen intrinsic in each generated file', async ({ playground }) => {
  await playground.openExample('mve/shift-by-immediate');
  const { filter, title, shown, members } = parts(playground);
  await filter.fill('vshrq_n_s16');
  await expect(title).toHaveText('vshrq_n_s16');
  await shown.getByText('Only mine').click();
  await expect(shown.getByRole('heading', { level: 4 })).toHaveCount(5);
  const sema = shown.getByRole('group', { name: 'arm_mve_builtin_sema.inc' }).locator('pre');
  await expect(sema).toHaveText([/vshrq_n_s16:$/, /0x1, 0x10\);$/]);
  await members.filter({ hasText: '_u8' }).click();
  await expect(sema).toHaveText([/vshrq_n_u8:$/, /0x1, 0x8\);$/]);
});

test('each generated file can be read and downloaded', async ({ playground }) => {
  await playground.openExample('mve/shift-by-immediate');
  await playground.button('Generated files').click();
  await expect(playground.results).toContainText('#ifndef __ARM_MVE_H');
  const action = playground.results.getByRole('combobox', { name: 'Action' });
  await expect(action.getByRole('option')).toHaveCount(10);
  await action.selectOption('gen-arm-mve-builtin-sema');
  await expect(playground.results).toContainText('arm_mve_builtin_sema.inc');
  const text = String(await playground.download(playground.button('Download')));
  expect(text).toContain('SemaRef.BuiltinConstantArgPower2(TheCall, 1);\n');
});

test('axe finds nothing in the view', async ({ playground, page }) => {
  const violations = async () => (await new AxeBuilder({ page }).analyze()).violations;
  await playground.openExample('mve/shift-by-immediate');
  await parts(playground).slot('$step').getByRole('textbox').fill('3');
  await expect(parts(playground).shown).toContainText('not a power of 2');
  expect(await violations()).toEqual([]);
  await page.emulateMedia({ colorScheme: 'dark' });
  await playground.openExample('mve/mistakes');
  await expect(parts(playground).title).toHaveText('vabdq_s8');
  expect(await violations()).toEqual([]);
});

test('the deepest dag and type that are allowed fit in the worker’s stack', async ({
  playground,
}) => {
  await playground.setText(`include "tdlab/mve.td"
    defvar type = ComplexType<!foldl((CTO_Parameter), !range(99), inner, _, (CTO_ScaleSize<1, 1> inner))>;
    defvar body = !foldl((type $a), !range(99), inner, _, (not inner));
    let params = [s32] in def deep : Intrinsic<type, (args type:$a), body>;`);
  await playground.showView('MVE');
  await expect(parts(playground).members).toHaveText([/int32_t deep_s32\(int32_t a\)/]);
  await expect(parts(playground).shown).toContainText('return Builder.CreateNot(Val99);');
});
