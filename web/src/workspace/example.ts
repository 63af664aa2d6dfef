// An example of the gallery: examples/VIEW/NN-name.td, which opens with its title and summary.
import firstText from '../../../examples/records/01-toy-instructions.td?raw';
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

export function readExample(path: string, text: string): Example {
  const [view = '', numbered = ''] = path.split('/').slice(-2);
  const fileName = numbered.replace(/^\d+-/, '');
  const comment = /^(?:\/\/.*\r?\n)+/.exec(text)?.[0] ?? '';
  const [title, ...rest] = comment.split('\n').map((line) => line.slice(2).trim());
  const [summary = ''] = rest.join('\n').trim().split('\n\n');
  const id = `${view}/${fileName.replace(/\.td$/, '')}`;
  return { id, view, fileName, title: title || fileName, summary, text };
}

/** What a first visit shows. The others are fetched with the gallery. */
export const firstExample = readExample('records/01-toy-instructions.td', firstText);

export function openExample({ id, view, fileName, title, text }: Example): Workspace {
  return {
    ...createWorkspace(title, new Map([[fileName, { text }]]), fileName, view),
    example: id,
  };
}
