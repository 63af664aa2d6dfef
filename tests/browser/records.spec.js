// The Records view, and how results go stale.
import { expect, needs, PACKED_LLVM, test } from './fixtures.js';

const LAMPS = `class Lamp<int watts> { int Watts = watts; string Room = "hall"; }
class Tall : Lamp<60>;
def Desk : Lamp<40> { let Room = "study"; }
def Floor : Tall;
def Table;
`;
const MANY = 'foreach i = 0...19999 in def N#i { int Square = !mul(i, i); }\n';

const filter = (playground) => playground.results.getByRole('searchbox');
const goToSource = (playground, name) => playground.record(name).locator('.place').click();
const selection = (playground) => playground.page.evaluate(() => getSelection().toString());

test('records follow the text as it is typed', async ({ playground, page }) => {
  await playground.setText(LAMPS);
  await expect(playground.names).toHaveText(['Desk', 'Floor', 'Table']);
  await expect(playground.record('Floor')).toContainText('// Lamp Tall');
  await expect(playground.record('Floor').locator('.record-field')).toHaveText([
    'int Watts = 60',
    'string Room = "hall"',
  ]);

  await page.keyboard.type('def Night : Lamp<!add(2, 3)>;');
  await expect(playground.record('Night')).toContainText('int Watts = 5');
});

test('the filter takes a query, and says what is wrong with one', async ({ playground }) => {
  await playground.setText(LAMPS);
  await filter(playground).fill('lamp');
  await expect(playground.names).toHaveText(['Desk', 'Floor']);
  await filter(playground).fill('lamp ES');
  await expect(playground.names).toHaveText(['Desk']);
  await filter(playground).fill('sofa');
  await expect(playground.results).toContainText('No defs match');
  await filter(playground).fill('Watts>=40 !Room=study');
  await expect(playground.names).toHaveText(['Floor']);
  await filter(playground).fill('Wats=40');
  await expect(playground.results).toContainText('No record has a field Wats; did you mean Watts?');
  await filter(playground).fill('Watts>');
  await expect(playground.results.getByRole('status')).toHaveText('Watts> needs a value after it');

  await filter(playground).fill('');
  await playground.button('Classes').click();
  await expect(playground.names).toHaveText(['Lamp', 'Tall']);
  await expect(playground.record('Lamp')).toContainText('int Watts = Lamp:watts');
});

test('a record is copied as --print-records shows it', async ({ playground, context, page }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await playground.setText(LAMPS);
  // As in Safari, only the click itself may write.
  await page.evaluate(() => {
    for (const name of ['write', 'writeText']) {
      const write = navigator.clipboard[name].bind(navigator.clipboard);
      navigator.clipboard[name] = (data) =>
        window.event?.type === 'click' ? write(data) : Promise.reject(new Error('Too late'));
    }
  });
  await playground.record('Desk').hover();
  await playground.record('Desk').getByRole('button', { name: 'Copy' }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe('def Desk {\t// Lamp\n  int Watts = 40;\n  string Room = "study";\n}\n');
});

test('a long list keeps few rows in the page, and scrolls to its end', async ({ playground }) => {
  await playground.setText(MANY);
  await expect(playground.record('N0')).toBeVisible();
  await playground.results.getByRole('list').press('End');
  await playground.button('Fields of N19999').click();
  await expect(playground.record('N19999')).toContainText('Square = 399960001');
  expect(await playground.names.count()).toBeLessThan(60);
});

test('included records are a click away, and their files are read-only', async ({
  playground,
  page,
}) => {
  needs(PACKED_LLVM);
  await playground.setText('include "llvm/Target/Target.td"\ndef Mine : Register<"m">;\n');
  await expect(playground.names).toHaveText(['Mine']);

  await filter(playground).fill('add');
  await playground.results.getByRole('button', { name: /With includes/ }).click();
  await expect(playground.names.first()).toHaveText('add');
  await goToSource(playground, 'add');
  await expect(playground.fileTab('TargetSelectionDAG.td')).toHaveAttribute(
    'aria-selected',
    'true',
  );
  await expect.poll(() => selection(playground)).toBe('add');
  await page.keyboard.type('x');
  await expect.poll(() => selection(playground)).toBe('add');
});

test('an edit after Target.td does not evaluate it again', async ({ playground }) => {
  needs(PACKED_LLVM);
  await playground.setText('include "llvm/Target/Target.td"\ndef A;\ndef B : Regster<"b">;\n');
  expect(await playground.statements()).toBeGreaterThan(5000);
  await expect(playground.problems).toHaveCount(1);

  await playground.replace('Regster', 'Register');
  await expect(playground.problems).toHaveCount(0);
  await expect(playground.names).toHaveText(['A', 'B']);
  expect(await playground.statements()).toBeLessThan(5);
});

test("MLIR's headers are fetched when first included, and not before", async ({
  playground,
  page,
}) => {
  needs(PACKED_LLVM);
  const packs = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .flatMap(({ name }) => /(\w+)-[^/]+\.pack$/.exec(name)?.[1] ?? []),
    );
  expect(await packs()).toEqual([]);
  await playground.setText('include "mlir/IR/OpBase.td"\ndef Toy : Dialect { let name = "toy"; }');
  await expect(playground.record('Toy')).toContainText('string name = "toy"');
  expect(await packs()).toEqual(['mlir']);
});

test('headers that fail to load can be tried again', async ({ playground, page }) => {
  needs(PACKED_LLVM);
  await page.route('**/*.pack', (route) => route.fulfill({ status: 503 }), { times: 1 });
  await playground.setText('include "llvm/CodeGen/ValueTypes.td"\ndef A { int n = i32.Size; }');
  await expect(page.getByRole('alert')).toContainText('the server answered 503');
  await playground.button('Try again').click();
  await expect(playground.record('A')).toContainText('int n = 32');
});

test('with an error, the last good results stay, stale, and still work', async ({ playground }) => {
  await playground.setText(`def Gone;\n${MANY}`);
  await playground.replace('def Gone;', '\n\ndef Kept; def Broken : Missing;');
  await expect(playground.results).toHaveAttribute('data-stale', 'true');
  await expect(playground.results).toContainText('Stale');
  await expect(playground.record('Gone')).toBeVisible();

  await playground.results.getByRole('list').press('End');
  await expect(playground.record('N19999')).toBeVisible();
  await filter(playground).fill('N12345');
  await expect(playground.record('N12345')).toContainText('Square = 152399025');
  await goToSource(playground, 'N12345');
  await expect.poll(() => selection(playground)).toMatch(/^N/);
  await expect(playground.problems).toHaveCount(1);

  await filter(playground).fill('e');
  await expect(playground.names).toHaveText(['Gone']);
  await playground.results.getByRole('button', { name: 'Show partial results' }).click();
  await expect(playground.names.first()).toHaveText('Kept');
  await expect(playground.results).toContainText('Partial');

  await playground.replace(' : Missing', '');
  await expect(playground.names).toHaveText(['Kept', 'Broken']);
  await expect(playground.results).toHaveAttribute('data-stale', 'false');
  await expect(playground.results.getByRole('status')).toHaveCount(0);
});

test('text that was never good shows the records that it has', async ({ playground }) => {
  await playground.openFiles({ 'a.td': 'def Before;\ndef Bad { int x = nothing; }\ndef After;' });
  await expect(playground.results).toContainText('Partial');
  await expect(playground.record('Before')).toBeVisible();
  await expect(playground.record('After')).toBeVisible();
});

test('names and values stay text', async ({ playground, page }) => {
  const markup = '<img src=x onerror=alert(1)>';
  await playground.openFiles({
    [`${markup}.td`]: `def "${markup}" { string s = "${markup}"; }\ndump "${markup}";`,
  });
  await expect(playground.names).toHaveText([markup]);
  await expect(playground.problems).toContainText([markup]);
  await playground.button('s').click();
  await expect(page.locator('.why-code')).toContainText(markup);
  await expect(page.locator('img[src=x]')).toHaveCount(0);
});
