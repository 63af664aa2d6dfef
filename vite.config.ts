// Builds the site into target/site, and tells Vitest where the unit tests are.
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { gatherWordings } from './web/build/gather-wordings.ts';
import { serviceWorker } from './web/build/offline.ts';
import { packHeaders } from './web/build/pack-headers.ts';
import { contentSecurityPolicy } from './web/build/policy.ts';

const web = fileURLToPath(new URL('web/', import.meta.url));
const pages = readdirSync(web, { recursive: true, encoding: 'utf8' })
  .filter((path) => /(^|[\\/])index\.html$/.test(path) && !path.startsWith('node_modules'))
  .map((path) => web + path);

export default defineConfig({
  root: 'web',
  base: './',
  plugins: [
    packHeaders(process.env.TDLAB_LLVM_INCLUDE, process.env.TDLAB_LLVM_VERSION),
    gatherWordings(),
    contentSecurityPolicy(),
    serviceWorker(),
  ],
  build: {
    outDir: '../target/site',
    emptyOutDir: true,
    license: { fileName: 'licences.md' },
    rolldownOptions: { input: pages },
    chunkSizeWarningLimit: 600,
  },
  worker: { format: 'es' },
  server: { host: '127.0.0.1' },
  preview: { host: '127.0.0.1' },
  test: { root: '.', include: ['{web,tests}/**/*.test.js'], testTimeout: 60_000 },
});
