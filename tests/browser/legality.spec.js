// The Legality view.
import { expect, test } from './fixtures.js';

test('the missing G_IMPLICIT_DEFs are holes in the table, and their fixes fill them', async ({
  playground,
}) => {
  await playground.openExample('legality/scalable-vectors');
  const holes = playground.results.locator('[data-cell=hole] button');
  await expect(holes).toHaveCount(2);
  await playground.button('G_IMPLICIT_DEF nxv2i64: required, and not legal').click();
  const selected = playground.results.locator('[data-selected=true]');
  await expect(selected).toContainText('not legal for nxv2i64, which G_ADD produces');

  await selected.getByRole('button', { name: /^Fix/ }).click();
  await expect(playground.button('G_IMPLICIT_DEF nxv2i64: legal')).toBeVisible();
  await playground.problems.getByRole('button', { name: /^Fix/ }).click();
  await expect(playground.results).toContainText('Meets the minimum');
  await expect(playground.editor).toContainText('def : Legal<[G_IMPLICIT_DEF], [[nxv4i32]]>;');
});

test('casts have a row for each source type, and the filter narrows the rows', async ({
  playground,
}) => {
  await playground.openExample('legality/narrow-types');
  await playground.results.getByRole('searchbox').fill('trunc');
  await expect(playground.results.getByRole('rowheader')).toHaveText([
    /G_TRUNC.*i32/,
    /G_TRUNC.*i64/,
  ]);
  await expect(playground.button('G_TRUNC i32 i64: legal')).toBeVisible();
  await expect(playground.button('G_TRUNC i1 i64: required, and not legal')).toBeVisible();
});

test('with no rules, the view says how to write one', async ({ playground }) => {
  await playground.showView('Legality');
  await expect(playground.results).toContainText('No legality rules');
});
