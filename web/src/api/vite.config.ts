// Builds the npm package's command into dist. The API itself is built with the element.
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  build: { ssr: 'command.ts', target: 'node20', outDir: '../../../dist', emptyOutDir: false },
});
