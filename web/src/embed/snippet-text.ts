// Writes the HTML that embeds a workspace, in either form.
import { BASELINE, withBaseline, withWholeBaseline } from '../workspace/baseline';
import { linkFragment } from '../workspace/link';
import { includedNames, isTemplate, nameOf, plainPath } from '../workspace/paths';
import { optionsToShare, searchPath, type Workspace } from '../workspace/workspace';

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

/** A block has no include folders, so each file but the root takes the name by which it is included. */
function asIncluded(files: ReadonlyMap<string, string>, root: string, folders: readonly string[]) {
  const prefixes = ['', ...folders.map((folder) => `${folder}/`)];
  const names = new Set([...files.values()].flatMap(includedNames));
  return [...names].flatMap((name) => {
    const paths = prefixes.flatMap((it) => [it + name, plainPath(it + name) ?? name]);
    const path = paths.find((it) => files.has(it));
    return path === undefined || path === root ? [] : [[name, files.get(path) ?? ''] as const];
  });
}

/** The baseline has its files under those names too, and its root under that of the block. */
function withBlockBaseline(workspace: Workspace): Workspace {
  return withBaseline(
    withWholeBaseline(workspace),
    ({ root, includeDirs, macros, language }, pinned) => {
      const texts = new Map(pinned.map(([path, text]) => [path, String(text)]));
      const others = asIncluded(texts, String(root), [includeDirs].flat().map(String));
      const files = { ...Object.fromEntries(others), [workspace.root]: texts.get(String(root)) };
      return { root: workspace.root, macros, language, files };
    },
  );
}

/** Whether a template's text has a string that ends in this file's name. */
const namesFile = (text: string, name: string) =>
  ['"', "'"].some((quote) => [quote, '/'].some((start) => text.includes(start + name + quote)));

export function elementSnippet(workspace: Workspace, { home, readOnly, fails }: Choices): string {
  const { files, root, view, language, macros } = workspace;
  const options = optionsToShare(withBlockBaseline(workspace));
  const settings = Object.entries(options).filter(
    ([key, value]) => value && key !== 'records.filter',
  );
  const sources = [...files].filter(([path]) => !isTemplate(path));
  const texts = new Map(sources.map(([path, { text }]) => [path, text]));
  const others = asIncluded(texts, root, searchPath(workspace)).map(([name, text]) =>
    element(text, { hidden: true, name }),
  );
  const templates = [...files].filter(([path]) => isTemplate(path));
  const isPart = (path: string) =>
    templates.some(([other, { text }]) => other !== path && namesFile(text, nameOf(path)));
  const parts = templates.flatMap(([name, { text }]) =>
    isPart(name) ? element(text, { hidden: true, name }) : [],
  );
  // Each is a block of its own, which shows its output.
  const generators = templates.flatMap(([name, { text }]) =>
    isPart(name)
      ? []
      : element(text, {
          name,
          continue: root,
          language: language !== '22' && language,
          readonly: readOnly,
        }),
  );
  const main = element(files.get(root)?.text ?? '', {
    name: (generators.length > 0 || options[BASELINE]) && root,
    view: view === 'output' ? 'none' : view !== 'records' && view,
    records: options['records.filter'],
    language: language !== '22' && language,
    setup: macros.map((name) => `#define ${name}`).join('\n'),
    settings: settings.length > 0 && JSON.stringify(Object.fromEntries(settings)),
    readonly: readOnly,
    error: fails,
  });
  return [
    `<script defer${attributes({ src: `${home}embed.js` })}></script>`,
    ...others,
    ...parts,
    main,
    ...generators,
  ].join('\n');
}

export async function iframeSnippet(workspace: Workspace, choices: Choices): Promise<string> {
  const { home, readOnly, fails } = choices;
  const query = [readOnly && 'readonly', fails && 'error'].filter(Boolean).join('&');
  // With no repository to read from, the link holds every file that has been read.
  const fragment = await linkFragment({
    ...withWholeBaseline(workspace),
    repository: undefined,
    folder: undefined,
  });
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
