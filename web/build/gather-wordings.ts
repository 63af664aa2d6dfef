// A Vite plugin that gathers the wording of each code's messages, for the reference's search.
//
// Ours are read from where they already stand, so that no list can fall behind them.
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';
import { wordingOf, wordingsIn, type Wording } from '../src/tour/reference/messages.ts';

const MODULE = 'virtual:wordings';
const ROOT = new URL('../../', import.meta.url);
/** A string with fewer is a name or a piece of a message. */
const FEWEST_WORDS = 4;

const read = (path: string) => readFileSync(new URL(path, ROOT), 'utf8');

function textsUnder(folder: string, paths: RegExp): string[] {
  return readdirSync(fileURLToPath(new URL(folder, ROOT)), { recursive: true, encoding: 'utf8' })
    .map((path) => `${folder}/${path.replaceAll('\\', '/')}`)
    .filter((path) => paths.test(path))
    .sort()
    .map(read);
}

/** The sentences in a Rust function that names a code, each taken for the code that is nearest to it. */
function inFunction(rust: string, codes: ReadonlySet<string>): Wording[] {
  const strings = [...rust.matchAll(/\/\/.*|'\\?.'|"((?:[^"\\]|\\[^])*)"/g)].map(
    ({ 1: text = '', index }) => ({ text, index }),
  );
  const named = strings.filter(({ text }) => codes.has(text));
  return strings.flatMap(({ text, index }): Wording[] => {
    const [code] = named.toSorted((a, b) => Math.abs(a.index - index) - Math.abs(b.index - index));
    const words = wordingOf(text.replace(/\{[^}]*\}|\\[^]/g, ' '));
    return code && words.split(' ').length >= FEWEST_WORDS ? [[code.text, words]] : [];
  });
}

/** Whole messages, which matter for those that the source puts together from pieces. */
function inSnapshot(text: string): Wording[] {
  return [...text.matchAll(/\b(?:error|warning): (.+) \[([a-z-]+)\]$/gm)].map(
    ([, message = '', code = '']) => [code, wordingOf(message)],
  );
}

/** Of two that fit a message equally well, the search takes the earlier. */
function gather(): Wording[] {
  const codes = new Set(
    textsUnder('core', /\/codes\.md$/).flatMap((page) => page.match(/(?<=^## ).+/gm) ?? []),
  );
  const functions = textsUnder('core', /\/src\/.*\.rs$/).flatMap((text) => text.split(/\bfn /));
  return [
    ...textsUnder('tests', /\.snap$/).flatMap(inSnapshot),
    ...functions.flatMap((rust) => inFunction(rust, codes)),
    ...wordingsIn(read('examples/reference/messages.txt')),
  ];
}

export function gatherWordings(): Plugin {
  return {
    name: 'gather-wordings',
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    load(id) {
      if (id !== `\0${MODULE}`) return;
      const distinct = new Set(gather().map((wording) => JSON.stringify(wording)));
      return `export const wordings = [${[...distinct].join(',')}];`;
    },
  };
}
