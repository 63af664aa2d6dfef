// The npm package as its users get it: from the tarball, and from a git URL.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../optional.js';
import { Block, expect, MANIFEST, TARBALL, test } from './outside.js';

/** The manual's first example, and what its comments say that it prints. */
const EXAMPLE = /```js\n(.*?)```/s.exec(
  readFileSync(join(ROOT, 'docs/reference/api.md'), 'utf8'),
)[1];
const PRINTED = [...EXAMPLE.matchAll(/; \/\/ (.*\n)/g)].map(([, line]) => line).join('');

function runExample(outside) {
  outside.write({ 'main.js': EXAMPLE });
  expect(outside.run(['node', 'main.js'], { env: { FORCE_COLOR: '0' } })).toBe(PRINTED);
}

test('the tarball evaluates, has types and serves a folder in an empty Node project', async ({
  outside,
  page,
}) => {
  outside.install([TARBALL]);
  runExample(outside);

  outside.write({
    'typed.ts': `import { evaluate, type Value } from 'tdlab';
      import { upgrade } from 'tdlab/element';
      const result = await evaluate('def A;');
      export const value: Value | undefined = result.def('A')?.fields.X;
      const output = result.generate('dump-json');
      if (output.ok) upgrade(output.text.trim());
      // @ts-expect-error There is no such language.
      await evaluate('', { language: '21' });`,
    'target/Toy.td': 'include "parts/lamp.td"\ndef Desk : Lamp;',
    'target/parts/lamp.td': 'class Lamp { int Watts = 40; }',
  });
  outside.run([
    join(ROOT, 'node_modules/.bin/tsc'),
    '--strict',
    '--noEmit',
    '--module',
    'nodenext',
    'typed.ts',
  ]);
  outside.run(['node', '--input-type=module', '-e', "import 'tdlab/element'"]);

  await page.goto(await outside.start('tdlab', 'serve', 'target', '--port', '0'));
  await expect(page.locator('[data-record="Desk"]')).toContainText('Watts = 40');

  outside.run(['npx', '--no', 'tdlab', 'copy', 'static/tdlab']);
  expect(existsSync(outside.path('static/tdlab/embed.js'))).toBe(true);
});

test('the tarball works in a Vite app, built and in development', async ({
  outside,
  page,
  serve,
}) => {
  outside.install([TARBALL, `vite@${MANIFEST.devDependencies.vite}`]);
  outside.write({
    'index.html': `<!doctype html><script type="module" src="main.js"></script><output></output>
      <tdlab-playground>def Desk;</tdlab-playground>`,
    'main.js': `import { evaluate } from 'tdlab';
      import 'tdlab/element';
      const result = await evaluate('def Sum { int N = !add(40, 2); }');
      document.querySelector('output').textContent = result.def('Sum').fields.N;`,
  });
  outside.run(['npx', '--no', '--', 'vite', 'build', '--base', './']);
  const built = (await serve({ folder: outside.path('dist') })).url;
  for (const address of [
    built,
    await outside.start('vite', '--host', '127.0.0.1', '--port', '0'),
  ]) {
    await page.goto(address);
    await expect(page.locator('output')).toHaveText('42');
    const block = await Block.at(page, 0);
    await block.append('\ndef Hall;');
    await expect(block.names).toHaveText(['Desk', 'Hall']);
  }
});

test('the package builds itself when it is installed from a git URL', ({ outside }) => {
  // Compiling the module is what the checkout has just done, by the same code, and takes minutes.
  const env = {
    TDLAB_WASM: join(ROOT, 'wasm/pkg'),
    TDLAB_LLVM_CONFIG: '',
    CARGO_TARGET_DIR: outside.path('built'),
  };
  outside.install(['--allow-git=all', `git+${outside.repository()}`], env);
  runExample(outside);
  expect(outside.run(['npx', '--no', '--', 'tdlab', '--version'])).toBe(
    `tdlab ${MANIFEST.version}\n`,
  );
});
