// The rules on imports, on a small project that the test makes.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { ESLint } from 'eslint';
import ts from 'typescript-eslint';
import { expect, onTestFinished, test } from 'vitest';
import imports from './imports.js';

const FILES = {
  'tsconfig.json': '{ "compilerOptions": { "module": "preserve", "noLib": true, "types": [] } }',
  'low/leaf.ts': 'export const leaf = 1;',
  'low/up.ts': "void import('../high/diamond');",
  'high/diamond.ts': "import '../low/leaf'; import './side';",
  'high/side.ts': "export * from '../low/leaf';",
  'high/a.ts': "import type { B } from './b'; export type A = B[];",
  'high/b.ts': "export type B = typeof import('./c');",
  'high/c.ts': "void import('./a');",
  'high/user.ts': "import './a';",
  'other/new.ts': 'export {};',
};

test('cycles of any kind of import, and imports from a higher layer, are reported', async () => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'tdlab-lint-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const parserOptions = { projectService: true, tsconfigRootDir: root };
  const overrideConfig = {
    files: ['**/*.ts'],
    languageOptions: { parser: ts.parser, parserOptions },
    plugins: { imports },
    rules: {
      'imports/no-cycle': 'error',
      'imports/layers': ['error', { root, folders: ['low', 'high'] }],
    },
  };
  const eslint = new ESLint({ cwd: root, overrideConfigFile: true, overrideConfig });
  const reported = (await eslint.lintFiles('.')).flatMap(({ filePath, messages }) =>
    messages.map(({ message }) => `${relative(root, filePath)}: ${message}`),
  );
  expect(reported.sort()).toEqual([
    'high/a.ts: This import leads back here: high/b.ts → high/c.ts → high/a.ts.',
    'high/b.ts: This import leads back here: high/c.ts → high/a.ts → high/b.ts.',
    'high/c.ts: This import leads back here: high/a.ts → high/b.ts → high/c.ts.',
    'low/up.ts: `low` lies below `high`, and may not import it.',
    'other/new.ts: `other` needs a place among the layers in eslint.config.js.',
  ]);
});
