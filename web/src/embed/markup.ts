// Reads a block's text and options from its element. `tdlab test` reads documents by the same rules.

export type Options = ReadonlyMap<string, string>;

const NAMES = new Set(
  'continue error files hidden language name optional readonly records setup skip theme view'.split(
    ' ',
  ),
);
const COMMENT = /^\/\/ tdlab:(.*)\n?/;
const WORD = /([^\s,=]+)(?:=(?:"([^"]*)"?|'([^']*)'?|([^\s,]*)))?/g;
/** The line numbers and buttons that documentation tools put among the code. */
const TRIMMINGS = '.linenos, .lineno, .ln, .lnt, .buttons, button, [style*="user-select:none"]';

function words(text: string): [string, string][] {
  return [...text.matchAll(WORD)].map(([, name = '', double, single, bare]) => [
    name.toLowerCase(),
    double ?? single ?? bare ?? '',
  ]);
}

/** Drops the blank lines at both ends, and the indentation that all the others share. */
export function dedent(text: string): string {
  const lines = text.split(/\r\n?|\n/);
  const isFilled = (line: string) => line.trim() !== '';
  const indent = lines
    .filter(isFilled)
    .reduce((least, line) => Math.min(least, line.search(/[^ \t]/)), Infinity);
  return lines
    .slice(Math.max(0, lines.findIndex(isFilled)), lines.findLastIndex(isFilled) + 1)
    .map((line) => line.slice(indent))
    .join('\n');
}

/** Takes the lines of options off the top of a block. Throws if one is unknown. */
export function takeComments(text: string): { text: string; options: [string, string][] } {
  const options = [];
  for (let line = COMMENT.exec(text); line; line = COMMENT.exec(text)) {
    options.push(...words(line[1] ?? ''));
    text = text.slice(line[0].length);
  }
  const unknown = options.find(([name]) => !NAMES.has(name));
  if (unknown) throw new Error(`\`// tdlab:\` has no option \`${unknown[0]}\``);
  return { text, options };
}

/** Parts the hidden lines above `// ---cut---` from those that are shown. */
export function cut(text: string): { setup: string; shown: string } {
  const mark = /^[ \t]*\/\/ ---cut---[ \t]*(?:\r?\n|$)/m.exec(text);
  if (!mark) return { setup: '', shown: text };
  return { setup: text.slice(0, mark.index), shown: text.slice(mark.index + mark[0].length) };
}

export function readMarkup(element: Element): { text: string; options: Options } {
  // With line numbers in a table, the code is in the last cell.
  const holder = [...element.querySelectorAll('script, pre')].at(-1) ?? element;
  const copy = document.createElement('template').content;
  copy.append(...[...holder.childNodes].map((node) => node.cloneNode(true)));
  for (const trimming of copy.querySelectorAll(TRIMMINGS)) trimming.remove();
  const { text, options } = takeComments(dedent(copy.textContent));
  // mdBook turns the words of a fence into classes.
  const fence = holder.querySelector('code')?.className ?? '';
  const inherited = words(`${element.getAttribute('data-options') ?? ''} ${fence}`);
  const attributes = [...element.attributes].map(({ name, value }) => [name, value] as const);
  return {
    text,
    options: new Map([...inherited.filter(([name]) => NAMES.has(name)), ...attributes, ...options]),
  };
}

/** The value of an option that has only a few; the first is the default. Throws for any other. */
export function choice<T extends string>(options: Options, name: string, known: readonly T[]): T {
  const value = options.get(name);
  const found = known.find((each) => value === undefined || each === value);
  if (found) return found;
  throw new Error(`\`${name}\` cannot be \`${value ?? ''}\`; it is one of ${known.join(', ')}`);
}
