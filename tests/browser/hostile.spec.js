// Malformed and oversized input, in the page. limits.spec.js has more of it, for the worker alone.
import { EXTREMES } from './extremes.js';
import { expect, test } from './fixtures.js';

const errors = (playground) => playground.source.locator('.problems .problem-error');

/**
 * Evaluates files, the root first, and has each view's answer drawn. Holds that the worker never
 * broke, that the text is kept, and that the next edit is evaluated. Gives the first error, if any.
 */
async function survive(playground, files) {
  const { page } = playground;
  let restarts = 0;
  const onWorker = () => restarts++;
  page.on('worker', onWorker);
  await playground.openExample('records/encodings');
  await playground.openFiles(files);
  const [[root, content]] = Object.entries(files);
  await playground.fileTab(root).first().click();
  const [error] = await errors(playground).allTextContents();

  for (const kind of ['Classes', 'Defs']) {
    await playground.button(kind).click();
    const keyword = kind === 'Defs' ? 'def' : 'class';
    const drawn = playground.results.locator(`.empty, .record-title:has-text("${keyword} ")`);
    await expect(drawn.first()).toBeVisible();
  }
  expect(Buffer.from(content).equals(await playground.download()), 'the text is kept').toBe(true);
  await playground.setText('def Next;');
  await expect(playground.names).toHaveText(['Next']);
  expect(restarts, 'workers that were replaced').toBe(0);
  page.off('worker', onWorker);
  return error;
}

test('the largest values are drawn', async ({ playground }) => {
  for (const name of [
    'a deep value',
    'a long list',
    'wide bits',
    'a doubling string',
    'many dumps',
  ]) {
    const [accepted, , program] = EXTREMES[name];
    expect(await survive(playground, { 'main.td': program(accepted) }), name).toBeUndefined();
  }
});

test('a file that is refused gets a located error, and keeps its bytes', async ({ playground }) => {
  const [, refused, program] = EXTREMES['nested dags'];
  for (const content of [program(refused), Buffer.from('def A\0 { \xff\xfe\r "', 'latin1')]) {
    expect(await survive(playground, { 'main.td': content })).toContain('main.td:');
  }
});

test('a long evaluation shows its records so far, and an edit cancels it', async ({
  playground,
  page,
}) => {
  const slow =
    'foreach i = 0...999999 in def A#i { int n = !foldl(0, !range(!if(i, 20000, 1)), a, b, !add(a, b)); }';
  await playground.editor.press('ControlOrMeta+a');
  await page.keyboard.insertText(slow);
  await expect(playground.status).toContainText('so far');
  await expect(playground.record('A0')).toBeVisible();
  await playground.setText('def Quick;');
  await expect(playground.names).toHaveText(['Quick']);
});

test('after a trap the text is kept, and a fresh worker evaluates the next edit', async ({
  playground,
  page,
}) => {
  await playground.setText('def Good;');
  // No input is known to trap, so the worker is made to meet one while it takes in the next edit.
  await page.workers()[0].evaluate(() => {
    TextEncoder.prototype.encodeInto = () => {
      throw new WebAssembly.RuntimeError('unreachable');
    };
  });
  await page.keyboard.insertText(' def Fatal;');
  await expect(playground.source).toContainText('The evaluator stopped: unreachable');
  await expect(playground.editor).toHaveText('def Good; def Fatal;');
  await expect(playground.results).toHaveAttribute('data-stale', 'true');
  await playground.results.getByRole('searchbox').fill('nothing');
  await expect(playground.results).toContainText('No defs match');
  await playground.results.getByRole('searchbox').fill('');

  await playground.append(' def Next;');
  await expect(playground.names).toHaveText(['Good', 'Fatal', 'Next']);
  await expect(playground.source).not.toContainText('The evaluator stopped');
});
