// The tour and the reference, as a learner uses them. tests/tour holds what the lessons say.
import format1 from '../storage/lesson-format-1.json' with { type: 'json' };
import format2 from '../storage/lesson-format-2.json' with { type: 'json' };
import { Desk, expect, test } from './desk.js';

test('a learner solves a lesson, takes hints in the next, and comes back', async ({
  desk,
  page,
}) => {
  await desk.open('tour/');
  await desk.follow('Start the tour');
  await expect(desk.verdict).toContainText('ADD.Size is 2; it should be 4.');

  await desk.setText('def ADD { string Mnemonic = "add"; int Size = 4; }');
  await expect(desk.verdict).toContainText('There is no def SUB.');
  await desk.press('Run');
  await expect(desk.results).toContainText('NOP');
  await desk.press('Back to your task');
  await desk.editor.press('ControlOrMeta+End');
  await page.keyboard.insertText('\ndef SUB { string Mnemonic = "sub"; int Size = 4; }');
  await desk.follow('Next lesson');

  await expect(page).toHaveURL(/#types$/);
  await desk.press('type-mismatch');
  await expect(page.getByRole('dialog')).toContainText('bits of different widths never do');
  await page.keyboard.press('Escape');
  await desk.setText('def Mine;');
  await desk.press('Show hint 1 of 2');
  await expect(page.locator('.hint')).toHaveCount(1);

  await page.reload();
  await expect(desk.editor).toHaveText('def Mine;');
  await desk.press('Show hint 2 of 2');
  await desk.press('Show the solution');
  await desk.press('Put it in the editor');
  await expect(desk.verdict).toContainText('Solved.');
  await desk.expectAccessible();
  await desk.press('Bring back my text');
  await desk.press('Reset');
  await expect(desk.editor).toContainText('def LOAD');
  await desk.press('Bring back my text');
  await expect(desk.editor).toHaveText('def Mine;');

  await desk.follow('All lessons');
  await expect(page.getByRole('img', { name: 'Solved' })).toHaveCount(2);
  await expect(page.getByRole('link', { name: 'Continue: Classes' })).toBeVisible();
});

test('progress of format 1 opens on a phone, and a second tab follows it', async ({
  desk,
  page,
  context,
}) => {
  await page.setViewportSize({ width: 390, height: 760 });
  await desk.open('tour/#no-such-lesson');
  await expect(page.getByText('There is no lesson “no-such-lesson”')).toBeVisible();
  await page.evaluate((entries) => Object.assign(localStorage, entries), format1);
  await page.reload();
  await desk.follow('Continue: Includes are text');
  await expect(page.locator('.hint')).toHaveCount(1);
  await desk.press('Go to the editor');
  await page.getByRole('tab', { name: 'registers.td' }).click();
  await expect(desk.editor).toHaveText('// My attempt, café');

  const other = new Desk(await context.newPage());
  await other.open('tour/#include');
  await other.press('Reset');
  await expect(desk.editor).toContainText('class Register');
  await expect(desk.verdict).toContainText('Not yet.');
});

test('a text that the solution or Reset replaced comes back, after edits and a reload', async ({
  desk,
  page,
}) => {
  await desk.open('tour/#types');
  await desk.setText('def Mine;');
  for (const name of ['Show hint 1', 'Show hint 2', 'Show the solution', 'Put it in the editor']) {
    await desk.press(name);
  }
  await expect(desk.verdict).toContainText('Solved.');
  await desk.setText('def Second;');
  await desk.press('Reset');
  await desk.setText('def Third;');
  await page.reload();
  for (const text of ['def Second;', 'def Mine;', 'def Third;']) {
    await desk.press('Bring back my text (2)');
    await expect(desk.editor).toHaveText(text);
  }
});

test('edits to the examples of lessons and of the reference are kept', async ({ desk, page }) => {
  await desk.open('tour/#first-record');
  await desk.press('Run');
  await desk.setText('def InLesson;');
  await desk.press('Back to your task');
  await expect(desk.editor.locator('visible=true')).toContainText('def ADD');

  await desk.open('reference/#defm');
  await desk.setText('def InReference;');
  await desk.open('reference/#foreach');
  await expect(desk.editor).toContainText('foreach');
  await page.goBack();
  await expect(desk.editor).toHaveText('def InReference;');
  await page.reload();
  await expect(desk.results).toContainText('InReference');
  await expect(page.getByText('This is the example as you left it.')).toBeVisible();
  await desk.press('Reset');
  await expect(desk.editor).toContainText('defm');

  await desk.open('tour/#first-record');
  await desk.press('Run');
  await expect(desk.editor).toHaveText('def InLesson;');
});

test('work of format 2 opens, and Forget asks before it removes it', async ({ desk, page }) => {
  const stored = () => page.evaluate(() => ({ ...localStorage }));
  await desk.open('tour/');
  await page.evaluate((entries) => Object.assign(localStorage, entries), format2);
  await desk.open('reference/#!foldl');
  await expect(desk.editor).toHaveText('def FromReference;');
  await desk.open('tour/#first-record');
  await desk.press('Run');
  await expect(desk.editor).toHaveText('def FromLesson;');

  await desk.follow('All lessons');
  await desk.press('Forget my progress');
  await desk.expectAccessible();
  await expect(page.getByRole('button', { name: 'Keep them' })).toBeFocused();
  await page.keyboard.press('Enter');
  expect(await stored()).toEqual(format2);
  await desk.press('Forget my progress');
  await desk.press('Forget them');
  expect(await stored()).toEqual({});
  await desk.press('Undo');
  expect(await stored()).toEqual(format2);
});

test('the reference is searched, run, and linked with the tour', async ({ desk, page }) => {
  await desk.open('reference/');
  await page.getByRole('searchbox', { name: 'Search the reference' }).fill('reduce');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/#!foldl$/);
  await expect(page.locator('[data-open=true]')).toContainText(
    '!foldl(start, list, sum, x, value)',
  );
  await expect(desk.results).toContainText(/Sum\s*= 16/);

  await desk.setText('def A : Lanp;');
  await desk.press('unknown-class');
  await desk.follow('Try this example in the reference');
  await expect(page).toHaveURL(/#error\/unknown-class$/);
  await expect(desk.editor).toContainText('def Desk : Lanp;');
  await desk.expectAccessible();
  await desk.follow(/^Classes$/);
  await expect(page.getByRole('heading', { name: 'Classes', level: 1 })).toBeVisible();
});

test('the lost predicate is found with Why, confirmed with Diff, and taken away', async ({
  desk,
  page,
}) => {
  await desk.open('tour/#lost-predicate');
  const press = (scope, name) => scope.getByRole('button', { name, exact: true }).first().click();
  await press(page.locator('[data-record=DIV_long]'), 'SubtargetPredicate');
  await press(desk.results, 'formats.td:18');
  await expect(desk.editor).toContainText('multiclass Encodings');

  await page.keyboard.press('End');
  await page.keyboard.press('Shift+Home');
  await page.keyboard.insertText('let EncodingPredicate = HasLong in');
  await expect(desk.verdict).toContainText('Solved.');
  await page.getByRole('tab', { name: 'Diff' }).click();
  await expect(desk.results).toContainText('2 named records changed');

  const link = await page.getByRole('link', { name: 'Open in playground' }).getAttribute('href');
  await page.goto(link);
  await expect(page.getByRole('region', { name: 'Results' })).toContainText(
    '2 named records changed',
  );
});

test('a lesson switches to newer syntax by its fix, and checks the answer in it', async ({
  desk,
}) => {
  await desk.open('tour/#appending');
  await desk.setText(
    'class Instruction { list<string> Uses = ["PC"]; }\ndef PUSH : Instruction { let append Uses = ["SP"]; }',
  );
  await expect(desk.verdict).toContainText(/error/i);
  await desk.press('Fix: Switch to LLVM 23');
  await expect(desk.results).toContainText('["PC", "SP"]');
  await expect(desk.verdict).not.toContainText(/error/i);
});

test('the first lesson is typed straight through, closing brace and all', async ({
  desk,
  page,
}) => {
  await desk.open('tour/#first-record');
  await desk.setText('def ADD { string Mnemonic = "add"; int Size = 4; }\n');
  // The editor's help, which closes brackets, comes after the first result.
  await expect(async () => {
    await page.keyboard.type('(');
    const closed = (await desk.editor.textContent()).endsWith('()');
    await page.keyboard.press('Backspace');
    expect(closed).toBe(true);
  }).toPass();
  await page.keyboard.type('def SUB {\nstring Mnemonic = "sub";\nint Size = 4;\n}');
  await expect(desk.editor.locator('.cm-line')).toHaveText([
    /^def ADD/,
    'def SUB {',
    '  string Mnemonic = "sub";',
    '  int Size = 4;',
    '}',
  ]);
  await expect(desk.verdict).toContainText('Solved.');
});

test('a draft of a task that has been replaced is shown, and outlasts work on the new one', async ({
  desk,
  page,
}) => {
  const saved = (text) => [{ path: 'encodings.td', text }];
  const entry = {
    format: 2,
    savedAt: 1,
    solved: true,
    hints: 0,
    files: saved('def Mine;\n'),
    setAside: [saved('def Older;\n')],
  };
  await desk.open('tour/');
  await page.evaluate(
    (text) => localStorage.setItem('tdlab.lesson.encodings', text),
    JSON.stringify(entry),
  );
  await page.reload();
  await desk.follow('Encodings');
  await expect(desk.editor).toContainText('class FormatRI');
  await desk.setText('def Newer;');
  await desk.press('Reset');
  await page.reload();
  await desk.press('Bring back my text');
  await expect(desk.editor).toHaveText('def Newer;');
  await expect(page.getByRole('img', { name: 'Solved' })).toBeVisible();
  const earlier = page.getByRole('region', { name: 'Your earlier text' });
  await expect(earlier.locator('pre')).toHaveText(['def Mine;', 'def Older;']);
  await desk.expectAccessible();
});

test("a pasted message, ours or LLVM's, finds its entry", async ({ desk, page }) => {
  await desk.open('reference/');
  for (const [message, code] of [
    [
      "Wren.td:7:11: error: Couldn't find class 'WrenIsnt'\ndef ADD : WrenIsnt;\n    ^",
      'unknown-class',
    ],
    ['`ADDri` has no field `Sise`; did you mean `Size`?', 'unknown-field'],
  ]) {
    await page.getByRole('searchbox', { name: 'Search the reference' }).fill(message);
    await page.keyboard.press('Enter');
    await expect(page).toHaveURL(new RegExp(`#error/${code}$`));
  }
});

test('on a phone, controls are 44 pixels each way, and Open in playground is there', async ({
  desk,
  page,
}) => {
  const tooSmall = () =>
    page.locator(':is(a, button, input):visible').evaluateAll((controls) =>
      controls
        // Words in a sentence or a record may be links; and a view's own drawings are its business.
        .filter((each) => !each.closest('p:not(.resume), .prose li, .view, .problems, .cm-editor'))
        .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
        .map((each) => each.outerHTML),
    );
  await page.setViewportSize({ width: 360, height: 740 });
  for (const path of ['tour/', 'reference/#defm', 'tour/#encodings']) {
    await desk.open(path);
    await page.getByRole('heading', { level: 1 }).waitFor();
    expect(await tooSmall()).toEqual([]);
  }
  for (const pane of ['Results', 'Code']) {
    await page.getByRole('button', { name: pane, exact: true }).click();
    expect(await tooSmall()).toEqual([]);
  }
  await expect(page.getByRole('link', { name: 'Open in playground' })).toBeInViewport({ ratio: 1 });
});
