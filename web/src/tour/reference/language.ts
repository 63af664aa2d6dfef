// The reference's entries for the language: core's help, joined to the examples in examples/reference.
import type { ReferenceEntry } from '#wasm';
import { fencesIn, sectionsOf, setupOf } from '../sections';
import type { Entry } from './entry';

const pages = import.meta.glob<string>('../../../../examples/reference/*.md', {
  eager: true,
  query: '?raw',
  import: 'default',
});

/** In the order of the examples. Without `help`, which takes the Wasm module, they have only those. */
export function languageEntries(help: readonly ReferenceEntry[]): Entry[] {
  return Object.values(pages).flatMap((page) => {
    const [opening, ...sections] = sectionsOf(page);
    const group = opening?.tokens.find((token) => token.type === 'heading')?.text ?? '';
    return sections.map(({ heading, tokens }) => {
      const name = heading.replaceAll('`', '');
      const example = setupOf(fencesIn(tokens, 'tablegen'), name);
      const said = help.find((each) => each.name === name);
      return { usage: name, help: '', ...said, id: name, name, group, notes: tokens, example };
    });
  });
}
