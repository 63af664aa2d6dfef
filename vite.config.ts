// Builds the site into target/site, and tells Vitest where the unit tests are.
import { defineConfig } from 'vitest/config';
import { packHeaders } from './web/build/pack-headers.ts';

export default defineConfig({
  root: 'web',
  base: './',
  plugins: [packHeaders(process.env.TDLAB_LLVM_INCLUDE, process.env.TDLAB_LLVM_VERSION)],
  build: {
    outDir: '../target/site',
    emptyOutDir: true,
    license: { fileName: 'licences.md' },
    chunkSizeWarningLimit: 600,
  },
  worker: { format: 'es' },
  server: { host: '127.0.0.1' },
  preview: { host: '127.0.0.1' },
  test: { root: '.', include: ['{web,tests}/**/*.test.js'], testTimeout: 60_000 },
});
