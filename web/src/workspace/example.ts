// An example of the gallery: examples/VIEW/NN-name.td, which opens with its title and summary.
import firstText from '../../../examples/instructions/00-first-instructions.td?raw';
import { folderOf, isTemplate, nameOf } from './paths';
import { createWorkspace, type Workspace } from './workspace';

export interface Example {
  /** `VIEW/name`. */
  id: string;
  view: string;
  fileName: string;
  title: string;
  summary: string;
  text: string;
  /** Its templates, and any other example that it includes, by their names. */
  others: ReadonlyMap<string, string>;
}

const nameOfExample = (path: string) => nameOf(path).replace(/^\d+-/, '');

/** `all` has each file by its path, which ends in `VIEW/NN-name.td`, or for a template, in `VIEW/NN-name.EXT.jinja`. */
export function readExample(
  path: string,
  written: string,
  all: Record<string, string> = {},
): Example {
  const [view, fileName] = [nameOf(folderOf(path)), nameOfExample(path)];
  const others = new Map<string, string>();
  let text = written;
  for (const [other, content] of Object.entries(all)) {
    const relative = `"../${nameOf(folderOf(other))}/${nameOf(other)}"`;
    const isOwnTemplate = isTemplate(other) && other.startsWith(path.replace(/td$/, ''));
    if (isOwnTemplate || text.includes(relative)) others.set(nameOfExample(other), content);
    text = text.replace(relative, `"${nameOfExample(other)}"`);
  }
  const comment = /^(?:\/\/.*\r?\n)+/.exec(text)?.[0] ?? '';
  const [title, ...rest] = comment.split('\n').map((line) => line.slice(2).trim());
  const [summary = ''] = rest.join('\n').trim().split('\n\n');
  const id = `${view}/${fileName.replace(/\.td$/, '')}`;
  return { id, view, fileName, title: title || fileName, summary, text, others };
}

/** What a first visit shows. The others are fetched with the gallery. */
export const firstExample = readExample('instructions/00-first-instructions.td', firstText);

export function openExample({ id, view, fileName, title, text, others }: Example): Workspace {
  const texts = [[fileName, text] as const, ...others];
  const files = new Map(texts.map(([path, text]) => [path, { text }]));
  return {
    ...createWorkspace(title, files, fileName, view),
    tabs: [...files.keys()],
    tab: [...files.keys()].find(isTemplate) ?? fileName,
    example: id,
  };
}
