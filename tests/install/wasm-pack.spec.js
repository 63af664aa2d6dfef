// The package that `wasm-pack build wasm` gives, used from Node.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { ROOT } from '../optional.js';
import { expect, test } from './outside.js';

const PROGRAM = `
import { Engine } from './pkg/tdlab_wasm.js';
const engine = new Engine({ root: 'a.td', includeDirs: [], macros: [], options: {}, language: '22' });
engine.ask('setFile', 'a.td', new TextEncoder().encode('def A { int n = !mul(6, 7); }'));
while (engine.ask('run', 1000).kind === 'working');
process.stdout.write(engine.ask('generate', 'print-records').output);
`;

/** wasm-pack would download this program, or else compile it with every optimisation. */
function installBindgen(outside) {
  const lock = readFileSync(join(ROOT, 'Cargo.lock'), 'utf8');
  const [, version] = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(lock);
  const root = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', 'wasm-bindgen-cli');
  const flags = ['--debug', '--bin', 'wasm-bindgen', '--root', root];
  outside.run(['cargo', 'install', ...flags, `wasm-bindgen-cli@${version}`]);
  return join(root, 'bin');
}

test('`wasm-pack build wasm` gives a package that evaluates', ({ outside }) => {
  if (spawnSync('wasm-pack', ['--version']).error) {
    console.log("SKIPPED: wasm-pack's package, since wasm-pack is not on PATH");
    test.skip();
  }
  const PATH = installBindgen(outside) + delimiter + process.env.PATH;
  outside.run(['wasm-pack', 'build', 'wasm', '--out-dir', outside.path('pkg')], {
    cwd: ROOT,
    env: { PATH },
  });
  outside.write({ 'use.mjs': PROGRAM });
  expect(outside.run(['node', '--experimental-wasm-modules', 'use.mjs'])).toContain(
    'def A {\n  int n = 42;\n}',
  );
});
