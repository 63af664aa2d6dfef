// A Vite plugin that packs an installed LLVM's .td headers beside the site.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Plugin } from 'vite';

const MODULE = 'virtual:headers';
const PROJECTS = ['llvm', 'mlir'];

/** Gzipped JSON that maps the path that an `include` would name to the file's text. */
function pack(includeDir: string, project: string): Buffer {
  const folder = join(includeDir, project);
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.td'))
    .sort()
    .map((file) => [
      `${project}/${file.replaceAll(sep, '/')}`,
      readFileSync(join(folder, file), 'utf8'),
    ]);
  return gzipSync(JSON.stringify(Object.fromEntries(files)));
}

/** LLVM's licence has the same terms as ours, and not every installation carries a copy. */
function licence(version: string): string {
  const terms = readFileSync(new URL('../../LICENSE', import.meta.url), 'utf8');
  return `The .pack files in assets/ hold the unmodified .td headers of LLVM ${version}.
They are part of the LLVM Project (https://llvm.org), under the terms below.\n\n${terms}`;
}

export function packHeaders(includeDir: string | undefined, version = ''): Plugin {
  const projects = PROJECTS.filter((name) => includeDir && existsSync(join(includeDir, name)));
  return {
    name: 'pack-headers',
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    load(id) {
      if (id !== `\0${MODULE}`) return;
      const packs = projects.map((name) => {
        const source = pack(includeDir ?? '', name);
        if (this.environment.mode !== 'build') {
          return `${name}: 'data:;base64,${source.toString('base64')}'`;
        }
        // Not `.gz`: some servers would unpack that on the way and others would not.
        const file = this.emitFile({ type: 'asset', name: `${name}.pack`, source });
        return `${name}: import.meta.ROLLUP_FILE_URL_${file}`;
      });
      return `export const version = ${JSON.stringify(version)};
export const packs = new Map(Object.entries({ ${packs.join(', ')} }));`;
    },
    generateBundle() {
      if (projects.length === 0) return;
      this.emitFile({ type: 'asset', fileName: 'llvm-licence.txt', source: licence(version) });
    },
  };
}
