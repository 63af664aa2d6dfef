// A Vite plugin that packs an installed LLVM's .td headers beside the site.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Plugin } from 'vite';
import { indexOf, type Header } from '../src/engine/header-index.ts';

const MODULE = 'virtual:headers';
const PROJECTS = ['llvm', 'mlir'];

/** Each has the path that an `include` would name. */
function headersOf(includeDir: string, project: string): Header[] {
  const folder = join(includeDir, project);
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.td'))
    .sort()
    .map((file) => [
      `${project}/${file.replaceAll(sep, '/')}`,
      readFileSync(join(folder, file), 'utf8'),
    ]);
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
      // No name ends in `.gz`: some servers would unpack that on the way and others would not.
      const address = (name: string, text: string) => {
        const source = gzipSync(text);
        if (this.environment.mode !== 'build') return `'data:;base64,${source.toString('base64')}'`;
        return `import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: 'asset', name, source })}`;
      };
      const headers = new Map(projects.map((name) => [name, headersOf(includeDir ?? '', name)]));
      const packs = [...headers].map(([name, files]) => {
        return `${name}: ${address(`${name}.pack`, JSON.stringify(Object.fromEntries(files)))}`;
      });
      const names = indexOf([...headers.values()].flat());
      return `export const version = ${JSON.stringify(version)};
export const packs = new Map(Object.entries({ ${packs.join(', ')} }));
export const index = ${names ? address('headers.index', names) : "''"};`;
    },
    generateBundle() {
      if (projects.length === 0) return;
      this.emitFile({ type: 'asset', fileName: 'llvm-licence.txt', source: licence(version) });
    },
  };
}
