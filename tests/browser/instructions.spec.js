// The Instructions view: cards, the box that decodes and encodes, and the opcode map.
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { CORPUS, expect, needs, test } from './fixtures.js';

/** The parts of the view. */
function parts({ results }) {
  const section = (name) => results.getByRole('region', { name, exact: true });
  return {
    section,
    rows: results.getByRole('listbox', { name: 'Instructions and registers' }).getByRole('option'),
    title: results.getByRole('article').getByRole('heading', { level: 2 }),
    box: results.getByRole('textbox', { name: 'Try' }),
    answer: section('Decode or encode').getByRole('status'),
    cells: results.getByRole('group', { name: 'Opcode map' }).getByRole('button'),
  };
}

async function expectAccessible({ page }) {
  const { violations } = await new AxeBuilder({ page }).include('[aria-label=Results]').analyze();
  expect(violations).toEqual([]);
}

test('a card follows the cursor, and leads to the source and to why', async ({ playground }) => {
  await playground.openExample('instructions/a-small-machine');
  const { title, section, rows } = parts(playground);
  await expect(title).toHaveText('ADD');

  await playground.find('def LD ');
  await expect(title).toHaveText('LD');
  await expect(section('Operands')).toContainText('0 to 126 in steps of 2');
  await expect(section('Flags')).toContainText('mayLoad');
  await expect(section('Selected by')).toContainText('(load:i16 (add:i16');
  await expectAccessible(playground);
  await expect(playground.page.locator('.workspace-title')).not.toContainText('edited');

  await section('Encoding').getByRole('button', { name: 'Bits 5-0: k{6-1}' }).click();
  await playground.type('k{5...0}');
  await expect(title).toHaveText('LD');
  await expect(section('Operands')).toContainText('0 to 63');

  await rows.filter({ hasText: 'MUL' }).click();
  await expect(section('Predicates')).toContainText('On 1 of 2 processors');
  await expect(section('A test for llvm-mc')).toContainText('-triple=finch -mattr=+mul');
  await playground.button('Why MUL.Inst').click();
  await expect(playground.results.getByRole('figure', { name: 'Encoding diagram' })).toBeVisible();
  await playground.showView('Instructions');
  await expect(title).toHaveText('MUL');
});

test('a free slot is found, and an instruction that is put there decodes', async ({
  playground,
}) => {
  await playground.openExample('instructions/a-small-machine');
  const { box, answer, cells, section, title } = parts(playground);
  await box.fill('mov r1, r2');
  await expect(answer).toContainText('0x1280');
  await box.fill('addi r1, r2, 64');
  await expect(answer).toContainText('63');
  await box.fill('0x029d');
  await expect(answer).toHaveText('no instruction has these bits');

  await playground.button('Opcode map').click();
  await expect(cells).toHaveCount(16);
  await cells.first().click();
  await playground.button('Look inside').click();
  await expect(cells).toHaveCount(8);
  await expect(cells.nth(5)).toHaveText('101free');
  await expectAccessible(playground);

  await playground.append('def OR : Arithmetic<0b101, "or", or>;');
  await expect(cells.nth(5)).toHaveText('101OR');
  await expect(answer).toContainText('or r1, r2, r3');

  await playground.results.getByRole('button', { name: 'Bit 3', exact: true }).click();
  await expect(cells).toHaveCount(16);
  await cells.nth(1).click();
  await section('Chosen cell').getByRole('button', { name: 'SUB' }).click();
  await expect(title).toHaveText('SUB');

  await playground.results.getByText('For every processor').click();
  await playground.results.getByRole('textbox', { name: 'Processor' }).fill('finch1');
  await box.fill('mul r1, r2, r3');
  await expect(answer).toContainText('HasMul');
});

test('registers and classes are drawn, and link to one another', async ({ playground }) => {
  await playground.openExample('instructions/sub-registers-and-tuples');
  const { rows, title, section } = parts(playground);
  const bars = playground.results
    .getByRole('figure', { name: 'Overlapping registers' })
    .getByRole('button');
  await playground.results.getByRole('searchbox').fill('w1');
  await expect(rows).toHaveText(['W1register']);
  await expect(bars).toHaveText(['W0_W1', 'W1_W2', 'W1', 'L1', 'H1']);

  await bars.nth(1).click();
  await expect(title).toHaveText('W1_W2');
  await expect(section('Overlaps').getByRole('button')).toHaveText(['W0_W1', 'W2_W3']);
  await expectAccessible(playground);

  await rows.filter({ hasText: 'WORD' }).click();
  await expect(playground.results.getByRole('img', { name: 'INDEX has 2 of 4' })).toBeVisible();
});

test('a card has the costs in each scheduling model', async ({ playground }) => {
  await playground.openExample('instructions/two-pipelines');
  const { rows, section } = parts(playground);
  await rows.filter({ hasText: 'DIV' }).click();
  const models = section('Scheduling').locator('tbody tr');
  await expect(models).toHaveText([/SmallModelNot supported/, /LargeModel201LargeMulDiv × 18/]);
  await expectAccessible(playground);
});

test('an instruction is added to the RISC-V of LLVM 21', async ({ playground }) => {
  const llvm = join(CORPUS, 'llvm-21/llvm');
  needs(llvm);
  const { box, answer, cells, section, title } = parts(playground);
  await playground.openFolder(llvm, 'RISCVInstrInfoZicond.td');
  await playground.showView('Instructions');

  await playground.button('Opcode map').click();
  await cells.filter({ hasText: '0110011' }).click();
  await expect(section('Chosen cell')).toContainText(/[01-]{25}0110011 is free/);

  const added = (funct7) =>
    `def AVG : ALU_rr<${funct7}, 0b000, "avg">, Sched<[WriteIALU, ReadIALU, ReadIALU]>;\n`;
  await playground.append(added('0b0000000'));
  const errors = playground.source.locator('.problem-error');
  await expect(errors).toHaveText([/AVG and ADD cannot be told apart/]);

  await playground.replace('0b0000000, 0b000, "avg"', '0b1111111, 0b000, "avg"');
  await playground.append('def : PatGprGpr<avgfloors, AVG>;\n');
  await expect(errors).toHaveCount(0);
  await box.fill('avg a0, a1, a2');
  await expect(answer).toContainText('0xfec58533');
  await answer.getByRole('button', { name: 'AVG' }).click();
  await expect(title).toHaveText('AVG');
  await expect(section('Selected by')).toContainText('avgfloors');
  await expect(section('Scheduling')).toContainText('RocketModel');
});

test("an edit's own finding is listed while the rest of a large target is evaluated", async ({
  playground,
  page,
}) => {
  await playground.openExample('instructions/a-small-machine');
  await playground.append('\nforeach n = 0...400000 in def Filler#n { int Number = n; }\n');
  await page.evaluate(() => {
    const list = document.querySelector('.problems');
    window.listed = [];
    const note = () => window.listed.push(list.textContent);
    new MutationObserver(note).observe(list, { subtree: true, childList: true });
  });
  await playground.editor.press('ControlOrMeta+Home');
  await playground.replace('Arithmetic<0b011', 'Arithmetic<0b001');
  await expect(playground.problems).toHaveText([/cannot be told apart/]);
  const listed = await page.evaluate(() => window.listed);
  expect(listed).toContainEqual(expect.stringMatching(/1 errorso far.*cannot be told apart/));
});
