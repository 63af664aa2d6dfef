// MLIR's formats in the editor, and its constraints as they were written.
import { expect, test } from './fixtures.js';

const shop = (name, format) => `include "tdlab/mlir.td"
def Shop : Dialect { let name = "shop"; }
def Wrap : Op<Shop, "wrap", [AllTypesMatch<["${name}", "parcel"]>]> {
  let arguments = (ins I32:$${name}, OptionalAttr<I32Attr>:$count);
  let results = (outs I32:$parcel);
  let assemblyFormat = ${format};
}
`;

test('a name in a format is completed, described and renamed', async ({ playground, page }) => {
  await playground.setText(shop('item', '"$item attr-dict"'));
  await playground.find('attr-dict');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type(' ');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('$');
  await expect(playground.source.locator('.cm-completionLabel')).toHaveText(['$count', '$item']);
  await page.keyboard.type('count');
  await page.keyboard.press('ControlOrMeta+i');
  await expect(page.locator('.assist-hover.cm-tooltip-section')).toContainText(
    'OptionalAttr<I32Attr>:$count',
  );

  await playground.find('item $count');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('F2');
  await page.getByLabel('New name').fill('goods');
  await page.keyboard.press('Enter');
  await expect(playground.source).toContainText('Renamed in 3 places.');
  expect(String(await playground.download())).toBe(shop('goods', '"$goods $count attr-dict"'));
});

test('a rename that would leave the format behind is refused', async ({ playground, page }) => {
  await playground.setText(shop('item', '"$it" # "em attr-dict"'));
  await playground.find('item,');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('F2');
  await expect(playground.source).toContainText(/The format gets .?\$item.? from/);
  await expect(page.getByLabel('New name')).toBeHidden();
});

test('a class call is shown as written, and links to its record', async ({ playground }) => {
  await playground.setText(shop('item', '"$item attr-dict"'));
  await playground.results.getByRole('searchbox').fill('name:Wrap');
  await playground.record('Wrap').getByRole('button', { name: 'OptionalAttr<I32Attr>' }).click();
  await expect(playground.results).toContainText(/def anonymous_\d+/);
});
