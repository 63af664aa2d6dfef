// Gives the site's worker the Wasm module in two parts, and a function that loads the second.
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Plugin } from 'vite';
import { EARLY_METHODS } from '../src/engine/early.ts';
import { splitModule } from './split-module.ts';

const PARTS = '../../target/wasm-parts';
const WHOLE = "new URL('tdlab_bg.wasm', import.meta.url)";
/** The names in wasm-bindgen's glue on which the added code depends. */
const GLUE = [WHOLE, 'wasm = instance.exports', 'function __wbg_load(module, imports)'];

const LOAD_REST = `
export async function loadRest() {
  const response = await fetch(new URL('${PARTS}/tdlab-rest.wasm', import.meta.url));
  const { instance } = await __wbg_load(response, { first: wasm });
  wasm = { ...wasm, ...instance.exports };
}`;

const isEarly = (name: string) =>
  name.startsWith('__') || EARLY_METHODS.some((method) => name === `engine_${method}`);

const modified = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

export function stagedModule(): Plugin {
  return {
    name: 'tdlab-staged-module',
    enforce: 'pre',
    async transform(code, id) {
      if (!id.endsWith('/wasm/pkg/tdlab.js')) return null;
      const [source, folder] = [join(dirname(id), 'tdlab_bg.wasm'), join(dirname(id), PARTS)];
      const whole = readFileSync(source);
      // A quick build keeps its functions' names. It is several times the size, and slow to split.
      if (WebAssembly.Module.customSections(new WebAssembly.Module(whole), 'name').length > 0)
        return null;

      const lacking = GLUE.find((text) => !code.includes(text));
      if (lacking) this.error(`wasm-bindgen's glue no longer has \`${lacking}\``);
      const inputs = [
        source,
        ...['split-module.ts', '../src/engine/early.ts'].map((path) =>
          join(dirname(id), '../../web/build', path),
        ),
      ];
      if (inputs.some((input) => modified(input) >= modified(join(folder, 'tdlab-rest.wasm')))) {
        const { first, rest } = await splitModule(whole, isEarly);
        mkdirSync(folder, { recursive: true });
        writeFileSync(join(folder, 'tdlab-first.wasm'), first);
        writeFileSync(join(folder, 'tdlab-rest.wasm'), rest);
      }
      return (
        code.replace(WHOLE, `new URL('${PARTS}/tdlab-first.wasm', import.meta.url)`) + LOAD_REST
      );
    },
  };
}
