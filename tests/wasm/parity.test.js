// The Wasm module and the native program must give the same bytes for every case in tests/cases.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Engine, initSync } from '#wasm';
import { nativeProgram, ROOT } from '../optional.js';

const CASES = join(ROOT, 'tests/cases');
const cases = readdirSync(CASES, { recursive: true }).filter((path) => path.endsWith('.td'));

initSync({ module: readFileSync(join(ROOT, 'wasm/pkg/tdlab_bg.wasm')) });

/** Evaluates in small steps, which must make no difference. */
function evaluate(folder, root, language) {
  const engine = new Engine({ root, includeDirs: [], macros: [], options: {}, language });
  for (let step = engine.ask('run', 0); step.kind !== 'done'; step = engine.ask('run', 0)) {
    if (step.kind !== 'needs') continue;
    const path = join(folder, step.path);
    if (statSync(path, { throwIfNoEntry: false })?.isFile())
      engine.ask('setFile', step.path, readFileSync(path));
    else engine.ask('supply', step.path, undefined);
  }
  return engine;
}

test('there are cases', () => expect(cases).not.toEqual([]));

test.each(cases)('%s', (path) => {
  const [folder, root] = [dirname(join(CASES, path)), basename(path)];
  for (const language of ['22', '23', 'trunk']) {
    const engine = evaluate(folder, root, language);
    for (const action of ['print-records', 'dump-json']) {
      const flags = [`--${action}`, `--language=${language}`, root];
      const native = spawnSync(nativeProgram('debug'), flags, {
        cwd: folder,
        encoding: 'latin1',
        maxBuffer: 2 ** 28,
      });
      const { failed, problems } = engine.ask('summary');
      expect(native.status, native.stderr).toBe(failed ? 1 : 0);
      if (!failed)
        expect(Buffer.from(engine.ask('generate', action).output).toString('latin1')).toBe(
          native.stdout,
        );
      const said = Buffer.from(native.stderr, 'latin1').toString();
      if (failed) expect(said).toContain(problems[0].message);
    }
    engine.free();
  }
});
