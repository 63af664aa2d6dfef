// The reference's entries for errors and warnings, from the files that `tdlab explain` prints.
import { fencesIn, sectionsOf, setupOf } from '../sections';
import { errorId } from './address';
import type { Entry } from './entry';

const pages = import.meta.glob<string>('../../../../core/**/codes.md', {
  eager: true,
  query: '?raw',
  import: 'default',
});

/** A backend's folder has the name of its view, but for these. */
const VIEWS: Record<string, string> = {
  assembly: 'instructions',
  encodings: 'instructions',
  instr_info: 'instructions',
  registers: 'instructions',
  scheduling: 'instructions',
  template: 'output',
};

/** What the examples of templates read. */
const RECORDS = `class Op<int size> { int Size = size; }
def Add : Op<2>;
def Load : Op<4>;
`;

function optionsOf(example: string): Record<string, string> {
  const [, flag = '', value = ''] = /^\/\/ With the setting ([\w-]+): (.*)/.exec(example) ?? [];
  return flag ? { [flag]: value } : {};
}

function entriesOf(part: string, page: string): Entry[] {
  const [opening, ...sections] = sectionsOf(page);
  const title = opening?.tokens.find((token) => token.type === 'heading')?.text ?? part;
  return sections.map(({ heading: name, tokens }) => {
    const fences = fencesIn(tokens, 'tablegen').slice(0, 1);
    const paragraph = tokens.find((token) => token.type === 'paragraph')?.text ?? '';
    const example = {
      ...setupOf(fences, name),
      views: [VIEWS[part] ?? part],
      options: optionsOf(fences[0]?.text ?? ''),
    };
    const [template] = fencesIn(tokens, 'jinja');
    if (template) {
      example.opens = 'example.jinja';
      example.files = new Map([
        ['example.td', RECORDS],
        ['example.jinja', `${template.text}\n`],
      ]);
    }
    return {
      id: errorId(name),
      name,
      group: `Errors and warnings: ${title.replace(/^Diagnostics of /, '').replace(/^The /, 'the ')}`,
      usage: '',
      help: /^.*?[^.]\.(?=\s|$)/s.exec(paragraph)?.[0] ?? paragraph,
      notes: tokens,
      example,
    };
  });
}

/** As core's `without_flags`: the page has settings, and no command line. */
const withoutFlags = (page: string) => page.replace(/ \(`-[^`]*`\)/g, '');

export const errors = Object.entries(pages).flatMap(([path, page]) =>
  entriesOf(path.replace('/src/codes.md', '/codes.md').split('/').at(-2) ?? '', withoutFlags(page)),
);
