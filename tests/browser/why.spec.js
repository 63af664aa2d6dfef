// The pages of the Records view: explanations, pictures and tables.
import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './fixtures.js';

const TARGET = `class Feature<string name> { string Name = name; }
def Base : Feature<"=base">;  def Dot : Feature<"dot">;  def add;  def set;
class Sized { int Size = 2; }
class Encoded<bits<4> opcode> : Sized {
  field bits<12> Inst;  bits<5> rd;
  let Inst{3-0} = opcode;  let Inst{8-4} = rd;
}
class Inst { Feature Needs = Base; dag Does = (set Base:$d, (add 1, ?:$x)); }
class Real<Inst pseudo, bits<4> op> : Inst, Encoded<op> { let Needs = pseudo.Needs; }
multiclass Forms<bits<4> code_> {
  let Needs = Base in def _short : Real<!cast<Inst>(NAME), code_>;
}
def MAC : Inst { let Needs = Dot; }
defm MAC : Forms<9>;
`;

const selection = (page) => page.evaluate(() => getSelection().toString());

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).include('.records').analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

test('a field is followed to what it read, and back', async ({ playground, page }) => {
  await playground.setText(TARGET);
  const field = playground.record('MAC_short').getByRole('button', { name: 'Needs' });
  await field.click();
  const steps = page.locator('.why-steps > li');
  await expect(steps.locator('.badge')).toHaveText(['overridden by 2', 'overridden by 3', 'wins']);
  await expect(steps.locator('.why-given')).toHaveText(['Base', 'Dot', 'Base']);
  await expect(steps.nth(1)).toContainText('pseudo = MAC given to class Real as !cast<Inst>(NAME)');
  await expectAccessible(page);

  await steps.nth(2).locator('.why-code button').click();
  await expect.poll(() => selection(page)).toBe('Needs = Base');
  await playground.type('Needs = Dot');
  await expect(page.locator('.why-result')).toHaveText('Feature Needs = Dot');

  await playground.button('MAC.Needs').click();
  await expect(steps.locator('h4')).toHaveText(['Declared in class Inst', 'Set in the def']);
  await playground.button('Back').click();
  await expect(steps).toHaveCount(3);
  await page.keyboard.press('Escape');
  await expect(field).toBeFocused();
});

test('a record has its origin and its pictures', async ({ playground, page }) => {
  await playground.setText(TARGET);
  await playground.button('MAC_short').click();
  await expect(page.locator('.why-name b')).toHaveText(['MAC', '_short']);
  const graph = page.getByRole('figure', { name: 'Inheritance graph' });
  await expect(graph.getByRole('button')).toHaveText(['Real', 'Inst', 'Encoded', 'Sized']);

  await page.locator('.why-fields').getByRole('button', { name: 'Inst' }).click();
  const ranges = page.getByRole('figure', { name: 'Encoding diagram' }).getByRole('button');
  await expect(ranges.locator('.encoding-label')).toHaveText(['unset', 'rd{4-0}', 'opcode{3-0}']);
  await expect(ranges.last()).toHaveAccessibleName('Bits 3-0: opcode{3-0} = 1001');
  await ranges.last().click();
  await expect(page.locator('.why-steps > [aria-current=true]')).toContainText(
    'code_ = 0b1001 (9) given to multiclass Forms as 9',
  );

  await playground.button('Back').click();
  await page.locator('.why-fields').getByRole('button', { name: 'Does' }).click();
  const tree = page.getByRole('figure', { name: 'The dag as a tree' });
  await expect(tree.locator('li li li')).toHaveText(['1', '?:$x']);
  await tree.getByRole('button', { name: 'Base' }).click();
  await expect(page.locator('.why-referrers li')).toHaveText(['MAC.Does', 'MAC_short.Needs']);
  await expectAccessible(page);
  await playground.button('List 2 defs').click();
  await expect(playground.names).toHaveText(['MAC', 'MAC_short']);
});

test("a class's defs are a table, which is saved", async ({ playground, page }) => {
  await playground.setText(TARGET);
  await playground.record('MAC').getByRole('button', { name: 'Inst', exact: true }).click();
  await playground.button('Show its defs as a table').click();
  const [headings, add] = [page.locator('.record-headings > *'), page.getByLabel('Add a column')];
  await expect(headings).toHaveText(['Name', 'Needs']);

  await add.fill('no good');
  await add.press('Enter');
  await expect(playground.results.getByRole('status')).toContainText('no good is not a field');
  await add.fill('Needs.Name, Inst{3-0}');
  await add.press('Enter');
  await playground.button('Remove the column Needs').click();
  await expect(playground.record('MAC_short').locator('> *')).toHaveText([
    'MAC_short',
    '"=base"',
    '0b1001 (9)',
  ]);

  expect(String(await playground.download(playground.button('CSV')))).toBe(
    `"NAME","Needs.Name","Inst{3-0}"\r\n"MAC","dot",\r\n"MAC_short","'=base",9\r\n`,
  );
  expect(JSON.parse(await playground.download(playground.button('JSON')))).toEqual([
    { NAME: 'MAC', 'Needs.Name': 'dot' },
    { NAME: 'MAC_short', 'Needs.Name': '=base', 'Inst{3-0}': 9 },
  ]);
});
