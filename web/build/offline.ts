// A Vite plugin that writes the service worker, with the list of this release's files.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

export function serviceWorker(): Plugin {
  return {
    name: 'service-worker',
    apply: 'build',
    generateBundle: {
      // The pages are emitted late.
      order: 'post',
      handler(_, bundle) {
        const copied = readdirSync(this.environment.config.publicDir);
        const files = [...Object.keys(bundle), ...copied].sort();
        // An asset's name holds a hash of it; a page's does not.
        const hash = createHash('sha256').update(files.join());
        for (const output of Object.values(bundle)) {
          if (output.type === 'asset' && output.fileName.endsWith('.html'))
            hash.update(output.source);
        }
        const release = { id: hash.digest('hex').slice(0, 16), files };
        const script = readFileSync(new URL('service-worker.js', import.meta.url), 'utf8');
        const source = `self.RELEASE = ${JSON.stringify(release)};\n${script}`;
        this.emitFile({ type: 'asset', fileName: 'service-worker.js', source });
      },
    },
  };
}
