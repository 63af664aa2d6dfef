// What holds for all views: their tabs, two side by side, the keyboard, and axe.
import { violations } from './axe.js';
import { expect, test, visit } from './fixtures.js';

/** Each view, an example that fills it, and something that it draws last. */
const VIEWS = [
  ['Records', 'records/encodings', '.record-field'],
  ['Instructions', 'instructions/slips-in-encodings', '.machine-card .encoding-range'],
  ['SDNodes', 'sdnode/slips', '[role=listitem] .problem'],
  ['Patterns', 'patterns/small-target', '.pattern-head'],
  ['Legality', 'legality/scalable-vectors', '.legality td button'],
  ['MVE', 'mve/vector-add', '.mve-ir'],
  ['Operations', 'mlir/a-small-dialect', '.card-code'],
  ['Output', 'output/opcodes', '.cm-line'],
  ['Diff', 'diff/lost-predicate', '.empty'],
];

const tabs = (page, name = 'Views') => page.getByRole('tablist', { name }).getByRole('tab');

test('the tabs are those that the records call for, with their findings', async ({
  playground,
  page,
}) => {
  await expect(tabs(page)).toHaveText(['Records', 'Diff']);
  await playground.setText(`include "tdlab/sdnode.td"
def n : SDNode<"T::N", SDTypeProfile<1, 1, [SDTCisInt<7>]>>;`);
  await expect(tabs(page)).toHaveText(['Records', 'SDNodes1', 'Diff']);
  await expect(playground.viewTab('SDNodes')).toHaveAccessibleName('SDNodes 1 warning');
  // They hold still while the text is broken.
  await playground.append('\ndef');
  await expect(playground.results).toContainText('Stale.');
  await expect(tabs(page)).toHaveText(['Records', 'SDNodes1', 'Diff']);

  await playground.openExample('output/opcodes');
  await playground.showView('Records');
  await expect(tabs(page)).toHaveText(['Records', 'Output', 'Diff']);
});

test('any other view is in the list of all and has an address, and then keeps its tab', async ({
  playground,
  page,
}) => {
  await playground.showView('Legality');
  await expect(playground.results).toContainText('No legality rules');
  await page.evaluate(() => (location.hash = '#view=mve'));
  await expect(playground.results).toContainText('No MVE intrinsics');
  await expect(tabs(page)).toHaveText(['Records', 'Legality', 'MVE', 'Diff']);
});

test('two views stand side by side, follow the text, and go into a link', async ({
  playground,
  page,
  context,
}) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await playground.openExample('instructions/first-instructions');
  await playground.button('Show two views').press('Enter');
  await expect(playground.button('Close the second view')).toBeFocused();
  const panel = (name, within = page) => within.getByRole('tabpanel', { name });
  const [card, records] = [panel('Instructions'), panel('Records')];
  await card.getByRole('button', { name: 'Why ADD.Inst' }).click();
  await playground.replace('<0b0001', '<0b1101');
  for (const view of [card, records])
    await expect(view.getByRole('button', { name: /^Bits 15-12:.* 1101/ })).toBeVisible();
  const [left, right] = [await card.boundingBox(), await records.boundingBox()];
  expect([right.y, right.x]).toEqual([left.y, expect.closeTo(left.x + left.width + 1, 0)]);
  expect(await violations(page)).toEqual([]);

  // A view that is on the other side changes places.
  await playground.viewTab('Records').click();
  await expect(tabs(page, 'Second view').and(page.locator('[aria-selected=true]'))).toHaveText(
    'Instructions',
  );
  const other = await visit(await context.newPage(), await playground.link());
  await expect(panel('Instructions', other.page)).toBeVisible();
  await expect(panel('Records', other.page)).toBeVisible();

  await playground.button('Close the second view').click();
  await expect(card).toBeHidden();
});

/** The controls of the view that Tab does not reach. */
async function unreached(page) {
  const view = page.getByRole('tabpanel');
  await page.getByRole('button', { name: 'Show two views' }).focus();
  const controls = await view.evaluateHandle((panel) => {
    const all = panel.querySelectorAll('button, a[href], input, select, textarea, summary');
    const left = new Set([...all].filter((it) => it.checkVisibility() && !it.disabled));
    panel.addEventListener('focusin', ({ target }) => left.delete(target));
    return left;
  });
  const isInside = () => view.evaluate((panel) => panel.matches(':focus-within'));
  do await page.keyboard.press('Tab');
  while ((await isInside()) && (await controls.evaluate((left) => left.size > 0)));
  return controls.evaluate((left) =>
    [...left].filter((it) => it.isConnected).map((it) => it.outerHTML),
  );
}

for (const [title, example, drawn] of VIEWS) {
  test(`${title} is worked by the keyboard, fits a phone, and passes axe in both themes`, async ({
    playground,
    page,
  }) => {
    await playground.openExample(example);
    const view = page.getByRole('tabpanel', { name: title });
    await expect(view.locator(drawn).first()).toBeVisible();
    if (title === 'Diff') {
      await playground.button('Pin baseline').press('Enter');
      await expect(playground.button('Unpin')).toBeVisible();
      await playground.append('\ndef Added;');
      await expect(view.locator('.diff-change').first()).toBeVisible();
    }
    expect(await unreached(page)).toEqual([]);
    expect(await violations(page)).toEqual([]);

    await page.emulateMedia({ colorScheme: 'dark' });
    await page.setViewportSize({ width: 390, height: 780 });
    await playground.button('Results').click();
    await expect.poll(() => view.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
    expect(await violations(page)).toEqual([]);
  });
}
