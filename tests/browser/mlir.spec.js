// The Operations view: an op's samples and C++, rewrites, and the page of a dialect.
import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './fixtures.js';

/** The parts of the view. */
function parts({ results }) {
  const group = (name) => results.getByRole('group', { name, exact: true });
  return {
    rows: results.getByRole('listbox', { name: 'Definitions' }).getByRole('option'),
    title: results.getByRole('article').getByRole('heading', { level: 2 }),
    section: (name) => results.getByRole('region', { name, exact: true }),
    own: group('Own syntax'),
    format: group('Format'),
    generic: group('Generic form'),
  };
}

test('an op is shown as the cursor reaches it, with its optional parts on and off', async ({
  playground,
  page,
}) => {
  await playground.openExample('mlir/a-small-dialect');
  const { rows, title, section, own, format, generic } = parts(playground);
  await expect(rows).toHaveCount(5);
  await expect(title).toHaveText('calc.const');

  await playground.find('Shows a number');
  await expect(title).toHaveText('calc.print');
  await expect(section('Members')).toContainText('OptionalAttr<StrAttr>');
  await expect(section('C++')).toContainText('std::optional<StringRef> getLabel()');
  await expect(own).toHaveText('calc.print %value as "label"');

  await own.getByRole('button', { name: '"label"' }).hover();
  await expect(format.locator('[data-marked=true]')).toHaveText('$label');
  await own.getByRole('button', { name: 'as' }).click();
  await playground.type('`named`');
  await expect(own).toHaveText('calc.print %value named "label"');

  await playground.results.getByRole('checkbox', { name: '$label' }).uncheck();
  await expect(own).toHaveText('calc.print %value');
  await expect(generic).toHaveText('"calc.print"(%value) : (f64) -> ()');
  expect((await new AxeBuilder({ page }).include('.list-pane').analyze()).violations).toEqual([]);

  await playground.results.getByRole('searchbox').fill('stack');
  await expect(rows).toHaveText(['!calc.stack']);
  await expect(own).toHaveText('!calc.stack<4>');
});

test('mistakes leave a sketch, and a rewrite has a before and an after', async ({ playground }) => {
  const { rows, section } = parts(playground);
  await playground.openExample('mlir/mistakes');
  await expect(section('Sample')).toContainText('Only a sketch: the op has an error');

  await playground.openExample('mlir/rewrites');
  await rows.filter({ hasText: 'AddNegated' }).click();
  await expect(section('Before')).toContainText(
    '%0 = calc.neg %y : f32 %1 = calc.add %x, %0 : f32',
  );
  await expect(section('After')).toContainText('%2 = calc.sub %x, %y : f32');
  await rows.filter({ hasText: 'RoundNegated' }).click();
  await expect(playground.results.getByRole('article').locator('.problem')).toContainText(
    'RoundOp',
  );
});

test('the page of a dialect is drawn, and its text stays text', async ({ playground }) => {
  const markup = '<img src=x onerror=alert(1)>';
  await playground.openExample('mlir/a-small-dialect');
  await playground.append(`def Calc_OddOp : Calc_Op<"odd"> {
    let description = "${markup}\\n\\n[a link](javascript:alert(1)) ![an image](x.png)";
    let arguments = (ins StoredAttr<"Attribute", "int", "<b>bold</b>">:$odd);
  }`);
  await playground.button('Documentation').click();
  const page = playground.results.getByRole('document', { name: 'Documentation' });
  await expect(page.getByRole('heading', { level: 2 })).toHaveText("'calc' Dialect");
  await expect(page).toContainText(markup);
  await expect(page).toContainText('a link an image');
  await expect(page.getByRole('cell', { name: '<b>bold</b>' })).toBeVisible();
  await expect(page.locator('img, a, b')).toHaveCount(0);

  const saved = await playground.download(
    playground.results.getByRole('button', { name: 'Download' }),
  );
  expect(saved.toString()).toContain('### `calc.odd` (calc::OddOp)');
});
