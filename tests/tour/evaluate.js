// Runs a lesson's or an example's files: through the Wasm module, and through llvm-tblgen 22.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, expect } from 'vitest';
import { Engine, initSync } from '#wasm';
import { workspaceOf } from '../../web/src/tour/files';
import { programOf } from '../../web/src/workspace/workspace';
import { ROOT } from '../optional.js';

const REFERENCE = 'llvm-tblgen-22';

initSync({ module: readFileSync(join(ROOT, 'wasm/pkg/tdlab_bg.wasm')) });

const engines = [];
afterEach(() => engines.splice(0).forEach((engine) => engine.free()));

/** Gives what the page's `Project` would. */
export async function evaluate({ files, options = {}, language = '22' }) {
  const engine = new Engine(
    programOf(workspaceOf({ files, options, language, views: [] })).settings,
  );
  engines.push(engine);
  for (const [path, text] of files) engine.ask('setFile', path, Buffer.from(text));
  for (let step = engine.ask('run', 1e3); step.kind !== 'done'; step = engine.ask('run', 1e3)) {
    if (step.kind === 'needs') engine.ask('supply', step.path, undefined);
  }
  return {
    summary: engine.ask('summary'),
    query: async (name, ...args) => engine.ask(name, ...args),
  };
}

export const hasReference = !spawnSync(REFERENCE, ['--version']).error;
if (!hasReference) console.log(`SKIPPED: the tour against LLVM, since ${REFERENCE} is absent`);

const scratch = mkdtempSync(join(tmpdir(), 'tdlab-tour-'));
cpSync(join(ROOT, 'core/base/library'), join(scratch, 'tdlab'), { recursive: true });
afterAll(() => rmSync(scratch, { recursive: true }));

/** LLVM must print the same records and `dump`s, or refuse the files as tdlab does. */
export async function expectSameAsLlvm(files) {
  if (!hasReference) return;
  const folder = mkdtempSync(join(scratch, 'files-'));
  for (const [path, text] of files) writeFileSync(join(folder, path), text);
  const [root] = files.keys();
  const theirs = spawnSync(REFERENCE, ['-I', scratch, root], { cwd: folder, encoding: 'utf8' });
  const { summary, query } = await evaluate({ files });
  expect(theirs.status, theirs.stderr).toBe(summary.failed ? 1 : 0);
  if (summary.failed) return;
  expect(Buffer.from((await query('generate', 'print-records')).output).toString()).toBe(
    theirs.stdout,
  );
  for (const { code, message } of summary.problems) {
    if (code === 'dump') expect(theirs.stderr).toContain(message);
  }
}
