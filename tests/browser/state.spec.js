// What a view shows outlasts other views, Back and a reload, and goes into a link.
import { deflateSync, inflateSync } from 'node:zlib';
import { expect, test, visit } from './fixtures.js';

const linkTo = (data) =>
  `${process.env.TDLAB_SITE}#code=${deflateSync(JSON.stringify(data)).toString('base64url')}`;

const search = ({ results }) => results.getByRole('searchbox');
const title = ({ results }) => results.getByRole('heading', { level: 2 });
const named = ({ results }, name) => results.getByRole('button', { name }).first();
const expectPressed = (button) => expect(button).toHaveAttribute('aria-pressed', 'true');
const expectExpanded = (button, state = 'true') =>
  expect(button).toHaveAttribute('aria-expanded', state);
const expectView = ({ page }, name) =>
  expect(
    page.getByRole('tablist', { name: 'Views' }).getByRole('tab', { selected: true }),
  ).toContainText(name);

/** Counts, from now on, the programs that the page gives its worker. */
function countEvaluations() {
  const post = Worker.prototype.postMessage;
  globalThis.evaluations = 0;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message.kind === 'load') globalThis.evaluations++;
    post.call(this, message, ...rest);
  };
}

/** For each, what a user does in an example, and how that shows. */
const STATES = {
  'a filter and a closed record': {
    example: 'records/classes-and-let',
    view: 'Records',
    async choose(it) {
      await it.button('Classes').click();
      await search(it).fill('!is:anonymous');
      await named(it, /^Fields of/).click();
    },
    async check(it) {
      await expectPressed(it.button('Classes'));
      await expect(search(it)).toHaveValue('!is:anonymous');
      await expectExpanded(named(it, /^Fields of/), 'false');
    },
  },
  'a table’s columns': {
    example: 'instructions/a-small-machine',
    view: 'Records',
    async choose(it) {
      await search(it).fill('class:Instruction');
      await it.button('Table').click();
      await expect(named(it, /^Remove the column/)).toBeVisible();
      await it.results.getByLabel('Add a column').fill('Namespace');
      await it.page.keyboard.press('Enter');
    },
    check: (it) => expect(it.button('Remove the column Namespace')).toBeVisible(),
  },
  'a chosen instruction and a word to try': {
    example: 'instructions/a-small-machine',
    view: 'Instructions',
    async choose(it) {
      await it.find('def LD ');
      await expect(title(it)).toHaveText('LD');
      await it.results.getByRole('option', { name: 'ADD', exact: true }).click();
      await it.results.getByRole('textbox', { name: 'Try' }).fill('0x1234');
      await it.results.getByText('For every processor').click();
    },
    async check(it) {
      await expect(title(it)).toHaveText('ADD');
      await expect(it.results.getByRole('textbox', { name: 'Try' })).toHaveValue('0x1234');
      await expect(it.results.getByLabel('Big-endian')).toBeVisible();
    },
  },
  'the bits and a cell of the opcode map': {
    example: 'instructions/a-small-machine',
    view: 'Instructions',
    async choose(it) {
      await it.button('Opcode map').click();
      await it.button('Bit 0').click();
      await expectPressed(it.button('Bit 0'));
      await it.results.locator('.machine-cells button').nth(3).click();
    },
    async check(it) {
      await expectPressed(it.button('Bit 0'));
      await expectPressed(it.results.locator('.machine-cells button').nth(3));
    },
  },
  'a filter of nodes': {
    example: 'sdnode/first-nodes',
    view: 'SDNodes',
    async choose(it) {
      await search(it).fill('pair');
      await named(it, /^All\s*\d/).click();
      await named(it, 'Verify a DAG dump').click();
    },
    async check(it) {
      await expect(it.results.locator('[data-node]')).toHaveText([/toy_load_pair/]);
      await expectPressed(named(it, /^All\s*\d/));
      await expect(it.results.getByLabel('DAG dump')).toBeVisible();
    },
  },
  'a pattern, its mode and its reasons': {
    example: 'patterns/small-target',
    view: 'Patterns',
    async choose(it) {
      await it.editor.press('ControlOrMeta+End');
      await it.editor.getByText('$index').last().click();
      await expect(title(it)).toHaveText('Scaled');
      await it.button('Wide').click();
      await named(it, 'Why add is i64').click();
      await it.editor.press('ControlOrMeta+Home');
    },
    async check(it) {
      await expect(title(it)).toHaveText('Scaled');
      await expect(it.results).toContainText('$base is GPR, which is i32 (i64 in Wide)');
      await expectPressed(it.button('Wide'));
    },
  },
  'a DAG to match': {
    example: 'patterns/small-target',
    view: 'Patterns',
    choose: (it) => search(it).fill('(add i32:$a, (shl i32:$b, 2))'),
    check: (it) => expect(it.results.locator('.pattern-verdict')).toHaveCount(2),
  },
  'a filter of opcodes and a hole': {
    example: 'legality/scalable-vectors',
    view: 'Legality',
    async choose(it) {
      await search(it).fill('implicit');
      await it.button('G_IMPLICIT_DEF nxv2i64: required, and not legal').click();
    },
    async check(it) {
      await expect(it.results.getByRole('rowheader')).toHaveText([/G_IMPLICIT_DEF/]);
      await expect(it.results.locator('[data-selected=true]')).toContainText('for nxv2i64');
    },
  },
  'an intrinsic and a value to try': {
    example: 'mve/shift-by-immediate',
    view: 'MVE',
    async choose(it) {
      await it.results.locator('.mve-members button').nth(1).click();
      await it.results.getByLabel(/^Try a value/).fill('99');
      await it.results.getByText('Only mine').click();
    },
    async check(it) {
      await expectPressed(it.results.locator('.mve-members button').nth(1));
      await expect(it.results.getByLabel(/^Try a value/)).toHaveValue('99');
      await expect(it.results.locator('.mve-excerpt')).toHaveCount(5);
    },
  },
  'a generated file': {
    example: 'mve/vector-add',
    view: 'MVE',
    async choose(it) {
      await it.button('Generated files').click();
      await it.results.getByLabel('Action').selectOption('gen-arm-mve-builtin-codegen');
    },
    check: (it) =>
      expect(it.results.getByLabel('Action')).toHaveValue('gen-arm-mve-builtin-codegen'),
  },
  'an op without one of its parts': {
    example: 'mlir/a-small-dialect',
    view: 'Operations',
    async choose(it) {
      await search(it).fill('calc.');
      await it.results.getByRole('option', { name: 'calc.print' }).click();
      await it.results.getByRole('checkbox', { name: '$label' }).uncheck();
    },
    async check(it) {
      await expect(search(it)).toHaveValue('calc.');
      await expect(it.results.getByRole('group', { name: 'Own syntax' })).toHaveText(
        'calc.print %value',
      );
    },
  },
  'a dialect’s page as Markdown': {
    example: 'mlir/a-small-dialect',
    view: 'Operations',
    async choose(it) {
      await it.button('Documentation').click();
      await it.button('Markdown').click();
    },
    check: (it) => expect(it.results.getByRole('document')).toContainText('### `calc.print`'),
  },
  'a template and a line of its output': {
    example: 'output/turnstile',
    view: 'Output',
    async choose(it) {
      await it.editor.press('ArrowDown');
      await it.results.getByLabel('Template').selectOption('turnstile.py.jinja');
      await expect(it.results.locator('.toolbar code')).toHaveText('turnstile.py');
      await it.results.locator('.cm-line').nth(2).click();
    },
    async check(it) {
      await expect(it.results.getByLabel('Template')).toHaveValue('turnstile.py.jinja');
      await expect(it.results).toContainText('Line 3 is from');
    },
  },
  'a patch that has not been applied': {
    example: 'diff/lost-predicate',
    view: 'Diff',
    async choose(it) {
      await it.button('Patch').click();
      await it.results.getByLabel('Unified diff').fill('--- a/ops.td\n');
    },
    check: (it) => expect(it.results.getByLabel('Unified diff')).toHaveValue('--- a/ops.td\n'),
  },
};

for (const [name, { example, view, choose, check }] of Object.entries(STATES)) {
  test(`${view} keeps ${name}, and the example stays untouched`, async ({
    playground,
    page,
    browser,
  }) => {
    await playground.openExample(example);
    await playground.showView(view);
    const workspace = await page.locator('.workspace-title').textContent();
    const undo = page.getByRole('button', { name: /^Undo: Opened/ });
    const entries = await page.evaluate(() => history.length);
    await page.evaluate(countEvaluations);

    await choose(playground);
    await check(playground);
    expect(await page.evaluate(() => history.length)).toBe(entries);

    const other = view === 'Records' ? 'Diff' : 'Records';
    await playground.showView(other);
    await page.goBack();
    await check(playground);
    await page.goForward();
    await expectView(playground, other);
    await playground.showView(view);
    await check(playground);
    expect(await page.evaluate(() => globalThis.evaluations)).toBe(0);
    await expect(undo).toBeVisible();

    await page.reload();
    await check(playground);
    await expect(page.locator('.workspace-title')).toHaveText(workspace);

    const stranger = await browser.newContext({ serviceWorkers: 'block' });
    await check(await visit(await stranger.newPage(), await playground.link()));
    await stranger.close();
  });
}

test('following why from a diff and coming back, by either Back, finds its causes as they were', async ({
  playground,
  page,
}) => {
  const { results } = playground;
  await playground.openExample('diff/lost-predicate');
  await playground.button('Pin baseline').click();
  await expect(results).toContainText('No record differs');
  await playground.replace('let SubtargetPredicate = HasWide', 'let EncodingPredicate = HasWide');
  await expect(results).toContainText('1 gone');
  await search(playground).fill('wide');
  await results.getByText('Findings:').click();
  const cause = named(playground, /^new assignment/);
  await cause.click();
  const check = async () => {
    await expect(search(playground)).toHaveValue('wide');
    await expectExpanded(cause, 'false');
    await expect(results.locator('.diff-gone')).toBeVisible();
  };
  await check();

  for (const back of [() => page.goBack(), () => playground.button('Back').click()]) {
    await results.locator('.diff-change', { hasText: '+HasDot' }).locator('.diff-why').click();
    await expect(title(playground)).toHaveText('def DOT_wide.Predicates');
    await back();
    await check();
  }
  await page.reload();
  await check();
});

const MANY = `class C<int n> { int N = n; }
foreach i = 100...999 in def R#i : C<i>;
def Wide { ${Array.from({ length: 150 }, (_, at) => `int F${at} = ${at};`).join(' ')} }
`;
const many = (options = {}, view = 'records') =>
  linkTo({ format: 2, root: 'a.td', files: [{ path: 'a.td', text: MANY }], options, view });

/** Scrolls, and waits until the page has been told. */
const scrollTo = (locator, top) =>
  locator.evaluate(
    (element, top) =>
      new Promise((resolve) => {
        element.addEventListener('scroll', () => resolve(), { once: true });
        element.scrollTop = top;
      }),
    top,
  );

test('a list and a page are scrolled as they were left', async ({ page }) => {
  const playground = await visit(page, many());
  const { results } = playground;
  await expect(playground.record('R100')).toBeVisible();
  await scrollTo(results.getByRole('list', { name: 'Records' }), 12_000);
  await expect(playground.record('R100')).toHaveCount(0);
  const name = await playground.names.nth(12).textContent();
  await playground.button(`Fields of ${name}`).click();
  await expect(playground.record(name)).toContainText('int N');
  const top = async () => Math.round((await playground.record(name).boundingBox()).y);
  const before = await top();
  await playground.showView('Diff');
  await playground.showView('Records');
  await expect(playground.record(name)).toContainText('int N');
  await expect.poll(async () => Math.abs((await top()) - before)).toBeLessThan(3);

  await search(playground).fill('Wide');
  await playground.button('Wide').click();
  const body = results.getByRole('group', { name: 'Explanation' });
  const field = body.getByRole('button', { name: 'F100', exact: true });
  await expect(field).toBeVisible();
  await scrollTo(body, await field.evaluate((it) => it.offsetTop - 200));
  await field.click();
  await expect(title(playground)).toHaveText('def Wide.F100');
  await page.goBack();
  await expect(field).toBeInViewport();
});

test('the way back through pages outlasts a reload, and Back never undoes an edit', async ({
  page,
}) => {
  const playground = await visit(page, many({ 'records.filter': 'R123' }));
  await playground.button('R123').click();
  await expect(title(playground)).toHaveText('def R123');
  await playground.button('N').last().click();
  await expect(title(playground)).toHaveText('def R123.N');
  await page.reload();
  await playground.button('Back').click();
  await expect(title(playground)).toHaveText('def R123');

  await playground.append('def Mine;');
  await page.goBack();
  await expect(title(playground)).toHaveText('def R123.N');
  await page.goBack();
  await page.goBack();
  await search(playground).fill('Mine');
  await expect(playground.names).toHaveText(['Mine']);
  expect(new URL(page.url()).hash).toBe('');
});

test('Back to a link finds it as it was left, and opening it anew finds it as it was sent', async ({
  page,
}) => {
  const [first, second] = ['R111', 'R222'].map((name) => many({ 'records.filter': name }));
  const playground = await visit(page, first);
  await search(playground).fill('R333');
  await expect(playground.names).toHaveText(['R333']);
  await page.goto(second);
  await expect(playground.names).toHaveText(['R222']);
  await page.goBack();
  await expect(playground.names).toHaveText(['R333']);
  await page.goForward();
  await expect(playground.names).toHaveText(['R222']);
  await page.goto(first);
  await expect(playground.names).toHaveText(['R111']);
});

test('two tabs on one workspace each keep their own choice', async ({ playground, context }) => {
  await playground.openExample('mlir/a-small-dialect');
  await playground.append('// Mine\n');
  await playground.saved();
  const other = await visit(await context.newPage());
  await search(playground).fill('print');
  await search(other).fill('stack');
  await other.append('// Theirs\n');
  await playground.editor.press('ControlOrMeta+End');
  await expect(playground.editor).toContainText('// Theirs');
  await playground.page.reload();
  await expect(title(playground)).toHaveText('calc.print');
  await expect(title(other)).toHaveText('!calc.stack');
});

const JSON_OPTIONS = `records.trail records.step records.open diff.causes diff.open instructions.maps
  instructions.open sdnode.open patterns.reasons legality.finding mve.selected mve.tried mve.open
  mlir.without mlir.open output.line`;
const TEXT_OPTIONS = `records.kind records.scope records.from diff.panel instructions.selected
  instructions.table instructions.cell sdnode.page sdnode.scope patterns.selected patterns.mode
  mve.page mve.action mlir.selected mlir.page mlir.dialect mlir.form output.template`;
const all = (keys, value) => Object.fromEntries(keys.split(/\s+/).map((key) => [key, value]));

/** An example, the options that lead to the part in question, and what is then shown. */
const FALLBACKS = [
  ['records/classes-and-let', {}, '.record-field'],
  ['instructions/a-small-machine', {}, '.machine-card h2'],
  [
    'instructions/a-small-machine',
    { 'instructions.map': 'shown', 'instructions.maps': '["16 bits",[{"fixed":"0","bits":[40]}]]' },
    '.machine-cells',
  ],
  ['sdnode/first-nodes', {}, '[data-node]'],
  ['patterns/small-target', {}, '.pattern-node'],
  ['legality/scalable-vectors', {}, '[data-cell=hole]'],
  ['mve/shift-by-immediate', { 'mve.selected': '{"family":"gone","name":"gone"}' }, '.mve-member'],
  ['mve/vector-add', { 'mve.page': 'files' }, '.cm-line'],
  ['mlir/a-small-dialect', {}, '.card-code'],
  ['output/opcodes', { 'output.line': '["opcodes.h.jinja",9999]' }, 'text=Click a line'],
  ['diff/lost-predicate', {}, 'text=What does a change do?'],
];

test('options of the wrong kind, and names that nothing has, count as not set', async ({
  playground,
  page,
}) => {
  const wrong = ['{', 'null', '-1', '[1,[2]]', '{"a":{}}'];
  for (const [at, [example, leading, shown]] of FALLBACKS.entries()) {
    await playground.openExample(example);
    const code = new URLSearchParams(new URL(await playground.link()).hash.slice(1)).get('code');
    const data = JSON.parse(inflateSync(Buffer.from(code, 'base64url')));
    const options = {
      ...all(JSON_OPTIONS, wrong[at % wrong.length]),
      ...all(TEXT_OPTIONS, 'gone'),
      ...leading,
    };
    await page.goto(linkTo({ ...data, title: `Link ${at}`, options }));
    await expect(page.locator('.workspace-title')).toContainText(`Link ${at}`);
    await expect(playground.results.locator(shown).first()).toBeVisible();
    await expect(playground.results.locator('.callout.tone-error')).toHaveCount(0);
  }
});

test('the tab of a dump follows the box in which it is pasted, also after a reload', async ({
  playground,
  page,
}) => {
  await playground.openExample('sdnode/first-nodes');
  await named(playground, 'Verify a DAG dump').click();
  const box = playground.results.getByLabel('DAG dump');
  await box.fill('t3: i64,ch = ToyISD::CYCLES t0');
  await named(playground, 't3 as built').click();
  await expect(playground.editor).toHaveText('t3: i64,ch = ToyISD::CYCLES t0');
  await box.fill('t7: i32,ch = ToyISD::CYCLES t0');
  await expect(playground.editor).toHaveText('t7: i32,ch = ToyISD::CYCLES t0');
  await page.reload();
  await expect(playground.editor).toHaveText('t7: i32,ch = ToyISD::CYCLES t0');
});

test('a lesson’s view keeps its filter while another is open', async ({ page }) => {
  await page.goto(`${process.env.TDLAB_SITE}tour/#legality`);
  const filter = page.getByRole('searchbox', { name: 'Filter opcodes' });
  await filter.fill('add');
  await page.getByRole('tab', { name: 'Records' }).click();
  await page.getByRole('tab', { name: 'Legality', exact: true }).click();
  await expect(filter).toHaveValue('add');
});
