// Lints all scripts; the rules that need types apply to the TypeScript sources.
import { fileURLToPath } from 'node:url';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import imports from './web/lint/imports.js';

/** The parts of web/src. Each may import only those before it. */
const LAYERS = [
  'styles',
  'engine',
  'workspace',
  'api',
  'components',
  'editor',
  'views',
  'embed',
  'tour',
  'app',
  'main.tsx',
];

export default defineConfig(
  { ignores: ['target', 'dist', 'wasm', 'core'] },
  js.configs.recommended,
  {
    files: ['**/*.js'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { imports },
    rules: {
      'imports/no-cycle': 'error',
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'JSXAttribute[name.name="dangerouslySetInnerHTML"], MemberExpression[property.name=/^(inner|outer)HTML$/]',
          message: "Users' text stays text: build elements instead.",
        },
      ],
    },
  },
  {
    files: ['web/src/**/*.{ts,tsx}'],
    rules: {
      'imports/layers': [
        'error',
        { root: fileURLToPath(new URL('web/src', import.meta.url)), folders: LAYERS },
      ],
    },
  },
);
