// Writes the HTML that embeds a workspace, in either form.
import { linkFragment } from '../workspace/link';
import { searchPath, type Workspace } from '../workspace/workspace';

export interface Choices {
  /** The address of the playground, ending in `/`. */
  home: string;
  readOnly: boolean;
  /** Whether the text has errors, which a reader should then be told to expect. */
  fails: boolean;
}

/** Markdown would end the HTML at a blank line, so none is left. */
const escape = (text: string) =>
  text
    .replace(/\r\n?/g, '\n')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replace(/\n(?=[ \t]*\n)/g, '&#10;');

/** An attribute is left out if it is false or empty. */
function attributes(all: Record<string, string | boolean | undefined>): string {
  const spell = ([name, value]: [string, string | boolean | undefined]) => {
    if (typeof value !== 'string' || value === '') return value ? ` ${name}` : '';
    return ` ${name}="${escape(value).replaceAll('"', '&quot;').replaceAll('\n', '&#10;')}"`;
  };
  return Object.entries(all).map(spell).join('');
}

const element = (text: string, all: Parameters<typeof attributes>[0]) =>
  `<tdlab-playground${attributes(all)}>\n<pre>${escape(text.replace(/^\s*\n/, '').trimEnd())}</pre>\n</tdlab-playground>`;

export function elementSnippet(workspace: Workspace, { home, readOnly, fails }: Choices): string {
  const { files, root, view, language, macros, options } = workspace;
  const texts = [...files.values()].map(({ text }) => text);
  // A block has no include folders, so each file takes the name by which it is included.
  const others = [...files].flatMap(([path, { text }]) => {
    const folders = searchPath(workspace).filter((folder) => path.startsWith(`${folder}/`));
    const names = [path, ...folders.map((folder) => path.slice(folder.length + 1))];
    const used = names.filter((name) => texts.some((each) => each.includes(`"${name}"`)));
    return path === root ? [] : used.map((name) => element(text, { hidden: true, name }));
  });
  const main = element(files.get(root)?.text ?? '', {
    view: view !== 'records' && view,
    records: options['records.filter'],
    language: language !== '22' && language,
    setup: macros.map((name) => `#define ${name}`).join('\n'),
    readonly: readOnly,
    error: fails,
  });
  return [`<script defer${attributes({ src: `${home}embed.js` })}></script>`, ...others, main].join(
    '\n',
  );
}

export async function iframeSnippet(workspace: Workspace, choices: Choices): Promise<string> {
  const { home, readOnly, fails } = choices;
  const query = [readOnly && 'readonly', fails && 'error'].filter(Boolean).join('&');
  // With no repository to read from, the link holds every file that has been read.
  const fragment = await linkFragment({ ...workspace, repository: undefined, folder: undefined });
  const lines = workspace.files.get(workspace.tab)?.text.split('\n').length ?? 0;
  return `<iframe${attributes({
    src: `${home}embed.html${query && `?${query}`}${fragment}`,
    title: `TableGen example: ${workspace.title}`,
    width: '100%',
    height: String(Math.min(720, Math.max(400, 40 * lines + 80))),
    loading: 'lazy',
    allow: 'clipboard-write',
    frameborder: '0',
  })}></iframe>`;
}
