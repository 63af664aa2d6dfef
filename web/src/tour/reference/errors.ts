// The reference's entries for errors and warnings, from the files that `tdlab explain` prints.
import { fencesIn, sectionsOf, setupOf } from '../sections';
import { errorId } from './address';
import type { Entry } from './entry';

const pages = import.meta.glob<string>('../../../../core/**/codes.md', {
  eager: true,
  query: '?raw',
  import: 'default',
});

function optionsOf(example: string): Record<string, string> {
  const [, flag = '', value = ''] = /^\/\/ With --([\w-]+): (.*)/.exec(example) ?? [];
  return flag ? { [flag]: value } : {};
}

function entriesOf(part: string, page: string): Entry[] {
  const [opening, ...sections] = sectionsOf(page);
  const title = opening?.tokens.find((token) => token.type === 'heading')?.text ?? part;
  return sections.map(({ heading: name, tokens }) => {
    const fences = fencesIn(tokens, 'tablegen').slice(0, 1);
    const paragraph = tokens.find((token) => token.type === 'paragraph')?.text ?? '';
    return {
      id: errorId(name),
      name,
      group: `Errors and warnings: ${title.replace(/^Diagnostics of /, '').replace(/^The /, 'the ')}`,
      usage: '',
      help: /^.*?[^.]\.(?=\s|$)/s.exec(paragraph)?.[0] ?? paragraph,
      notes: tokens,
      // A subject's folder has the name of its view, if it has one.
      example: {
        ...setupOf(fences, name),
        views: [part],
        options: optionsOf(fences[0]?.text ?? ''),
      },
    };
  });
}

export const errors = Object.entries(pages).flatMap(([path, page]) =>
  entriesOf(path.split('/').at(-2) ?? '', page),
);
