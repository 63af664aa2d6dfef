// Finds the gallery's examples: examples/VIEW/NN-name.td, each opening with its title and summary.
import { createWorkspace, type Workspace } from './workspace';

export interface Example {
  /** `VIEW/name`. */
  id: string;
  view: string;
  fileName: string;
  title: string;
  summary: string;
  text: string;
}

const texts = import.meta.glob<string>('../../../examples/*/*.td', {
  eager: true,
  query: '?raw',
  import: 'default',
});

export const examples = Object.entries(texts).map(([path, text]): Example => {
  const [view = '', numbered = ''] = path.split('/').slice(-2);
  const fileName = numbered.replace(/^\d+-/, '');
  const comment = /^(?:\/\/.*\r?\n)+/.exec(text)?.[0] ?? '';
  const [title, ...rest] = comment.split('\n').map((line) => line.slice(2).trim());
  const [summary = ''] = rest.join('\n').trim().split('\n\n');
  const id = `${view}/${fileName.replace(/\.td$/, '')}`;
  return { id, view, fileName, title: title || fileName, summary, text };
});

export function openExample({ id, view, fileName, title, text }: Example): Workspace {
  return {
    ...createWorkspace(title, new Map([[fileName, { text }]]), fileName, view),
    example: id,
  };
}
