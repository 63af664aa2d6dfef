// The Patterns view.
import { expect, test } from './fixtures.js';

test('the pattern under the cursor shows its types in each mode, their reasons, and its rivals', async ({
  playground,
}) => {
  await playground.openExample('patterns/small-target');
  const source = playground.results.getByRole('region', { name: 'Source' });
  await expect(playground.results.getByRole('heading', { name: 'ADDrr' })).toBeVisible();
  await playground.editor.press('ControlOrMeta+End');
  await playground.editor.getByText('$index').last().click();
  await expect(playground.results.getByRole('heading', { name: 'Scaled' })).toBeVisible();

  await playground.button('Wide').click();
  await source.getByRole('button', { name: 'Why add is i64' }).click();
  await expect(source).toContainText('$base is GPR, which is i32 (i64 in Wide)');
  const rivals = playground.results.getByRole('region', { name: 'Rivals' });
  await expect(rivals.locator('b')).toHaveText(['Scaled', 'Scaled', 'ADDri', 'ADDrr']);
});

test('a DAG lists the patterns that could select it, and a malformed one says why', async ({
  playground,
}) => {
  await playground.openExample('patterns/small-target');
  const box = playground.results.getByRole('searchbox');
  await box.fill('(add i32:$a, (shl i32:$b, 2))');
  await expect(playground.results.locator('.pattern-verdict')).toHaveText([
    'Wins if the mode is DefaultMode, and HasScaledAdd holds.',
    'Wins if the mode is DefaultMode.',
  ]);
  await box.fill('(add i32:$a)');
  await expect(playground.results).toContainText('add takes 2 operands, but is given 1');
});

test('hovering over a piece of a pattern shows its types', async ({ playground, page }) => {
  await playground.openExample('patterns/small-target');
  await playground.editor.press('ControlOrMeta+End');
  // Hints move the text as they come.
  await expect(playground.source.locator('[data-label="replacement:"]')).toHaveCount(2);
  await playground.editor.getByText('$index').last().hover();
  await expect(page.locator('.assist-hover')).toContainText('In this pattern: i32 (i64 in Wide)');
});

test('a finding does not name a pattern by its number', async ({ playground, page }) => {
  await playground.openExample('patterns/slips');
  const remarks = page.locator('.problem-remark');
  await expect(remarks.filter({ hasText: '$k is cast to i8' })).toHaveCount(2);
  await expect(remarks.filter({ hasText: 'anonymous_' })).toHaveCount(0);
});

test('a faulty pattern shows its finding, and its trees with the clash marked', async ({
  playground,
}) => {
  await playground.openExample('patterns/slips');
  const findings = playground.results.getByRole('group', { name: 'Findings' });
  await expect(findings).toContainText('$k is cast to i8');
  const marked = playground.results.locator('[data-at-fault="true"]');
  await expect(marked).toHaveText([/imm:\$k.*i8/, /imm:\$k/]);
  await playground.results
    .getByRole('region', { name: 'Source' })
    .getByRole('button', { name: 'Why imm:$k is i8' })
    .click();
  await expect(playground.results.locator('.pattern-reasons')).toContainText('cast to i8');
});

test('with no patterns, the view says how to write one', async ({ playground }) => {
  await playground.showView('Patterns');
  await expect(playground.results).toContainText('No selection patterns');
});
