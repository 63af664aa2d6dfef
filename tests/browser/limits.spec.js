// Input at and past core's limits, in the built site's worker, whose stack is small.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXTREMES } from './extremes.js';
import { expect, needs, SHARED, test } from './fixtures.js';
import { openWorker } from './worker.js';

const HOSTILE = join(SHARED, 'cases/hostile');

/** Runs in the page. Evaluates files, the root first, and asks what the editor and the views would. */
async function examine({ load, ask }, files) {
  const [[path]] = files;
  const { summary } = await load(files, path);
  for (const kind of ['def', 'class']) {
    const { rows } = await ask('recordRows', 0, 3, { kind, text: '', included: true });
    for (const { id, name } of rows) {
      const record = kind === 'class' ? `class ${name}` : name;
      const { fields } = await ask('recordDetails', kind, id);
      await ask('why', record);
      if (fields.length > 0) await ask('why', `${record}.${fields[0].name}`);
    }
  }
  const top = { path, start: { line: 0, column: 0 }, end: { line: 60, column: 0 } };
  for (const topic of ['hints', 'counts', 'folds', 'around'])
    await ask(topic, { place: top, drafts: [] });

  await load([[path, 'def Next;']]);
  const { rows } = await ask('recordRows', 0, 3, { kind: 'def', text: '', included: true });
  const error = summary.problems.find(({ severity }) => severity === 'error');
  return { error, next: rows.map(({ name }) => name) };
}

/** Holds that the worker never traps, and that it evaluates the next edit. Gives the first error, if any. */
async function survive(worker, files) {
  const { error, next } = await worker.evaluate(examine, Object.entries(files));
  expect(next).toEqual(['Next']);
  return error;
}

test('each limit: within it and past it', async ({ page }) => {
  test.slow();
  for (const [name, [accepted, refused, program]] of Object.entries(EXTREMES)) {
    await test.step(name, async () => {
      // Code that has not been optimised yet has the largest frames.
      const worker = await openWorker(page);
      expect(await survive(worker, { 'main.td': program(accepted) })).toBeUndefined();
      const error = await survive(worker, { 'main.td': program(refused ?? 50_000) });
      if (refused) expect(error?.place.path).toBe('main.td');
    });
  }
});

test('the shared hostile files', async ({ page }) => {
  needs(HOSTILE);
  const worker = await openWorker(page);
  for (const name of readdirSync(HOSTILE).filter((name) => name.endsWith('.td'))) {
    const bytes = new Uint8Array(readFileSync(join(HOSTILE, name)));
    await test.step(name, () => survive(worker, { [name]: bytes }));
  }
});

const LARGE = `import json, runpy, sys
generators = runpy.run_path(sys.argv[1])["GENERATORS"]
json.dump({name: [make(size) for size in sizes] for name, (*sizes, make) in generators.items()}, sys.stdout)`;

test('the shared large inputs', async ({ page }) => {
  const script = join(HOSTILE, 'large.py');
  needs(script);
  test.slow();
  const inputs = JSON.parse(execFileSync('python3', ['-c', LARGE, script], { maxBuffer: 2 ** 30 }));
  for (const [name, sizes] of Object.entries(inputs)) {
    const [usual, excessive] = sizes.map((it) => (typeof it === 'string' ? { 'main.td': it } : it));
    await test.step(name, async () => {
      const worker = await openWorker(page);
      expect(await survive(worker, usual)).toBeUndefined();
      await survive(worker, excessive);
    });
  }
});
