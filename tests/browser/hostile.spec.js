// Malformed and oversized input, in the real worker of the built site.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXTREMES } from './extremes.js';
import { expect, needs, SHARED, test } from './fixtures.js';

const HOSTILE = join(SHARED, 'cases/hostile');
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

for (const [name, [accepted, refused, program]] of Object.entries(EXTREMES)) {
  test(`${name}: within the limits and past them`, async ({ playground }) => {
    expect(await survive(playground, { 'main.td': program(accepted) })).toBeUndefined();
    const error = await survive(playground, { 'main.td': program(refused ?? 50_000) });
    if (refused) expect(error).toContain('main.td:');
  });
}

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
    TextEncoder.prototype.encode = () => {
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

test('the shared hostile files', async ({ playground }) => {
  needs(HOSTILE);
  test.slow();
  for (const name of readdirSync(HOSTILE).filter((name) => name.endsWith('.td'))) {
    await test.step(name, () => survive(playground, { [name]: readFileSync(join(HOSTILE, name)) }));
  }
});

const LARGE = `import json, runpy, sys
generators = runpy.run_path(sys.argv[1])["GENERATORS"]
if len(sys.argv) == 2:
    json.dump(list(generators), sys.stdout)
else:
    *sizes, generate = generators[sys.argv[2]]
    json.dump([generate(size) for size in sizes], sys.stdout)`;

test('the shared large inputs', async ({ playground }) => {
  const script = join(HOSTILE, 'large.py');
  needs(script);
  test.setTimeout(900_000);
  const python = (...rest) =>
    JSON.parse(execFileSync('python3', ['-c', LARGE, script, ...rest], { maxBuffer: 2 ** 30 }));
  for (const name of python()) {
    const [usual, excessive] = python(name).map((made) =>
      typeof made === 'string' ? { 'main.td': made } : made,
    );
    await test.step(name, async () => {
      expect(await survive(playground, usual)).toBeUndefined();
      await survive(playground, excessive);
    });
  }
});
