// Cuts Markdown into sections at its `##` headings, and finds its programs.
import { Lexer, walkTokens, type MarkedToken, type Token } from 'marked';
import { fenceOf, known, type Fence } from '../components/markdown/tokens';
import { isLanguage } from '../engine/languages';
import type { Setup } from './files';

export interface Section {
  /** Empty for what comes before the first heading. */
  heading: string;
  tokens: MarkedToken[];
}

export function sectionsOf(markdown: string): Section[] {
  const sections: Section[] = [{ heading: '', tokens: [] }];
  for (const token of known(Lexer.lex(markdown))) {
    if (token.type === 'heading' && token.depth === 2)
      sections.push({ heading: token.text, tokens: [] });
    else if (token.type !== 'space') sections.at(-1)?.tokens.push(token);
  }
  return sections;
}

export function fencesIn(tokens: readonly MarkedToken[], ...languages: string[]): Fence[] {
  const fences = tokens.filter((token) => token.type === 'code').map(fenceOf);
  return fences.filter(({ language }) => languages.includes(language));
}

/** Whether a block is a whole program or template, which can be run. */
export const isRunnable = ({ language, flags }: Fence) =>
  ['tablegen', 'jinja'].includes(language) && !flags.includes('skip');

/** The blocks that can be run, also those within lists and quotations. */
export function runnableIn(tokens: MarkedToken[]): Fence[] {
  const all: Token[] = [];
  void walkTokens(tokens, (token) => void all.push(token));
  return fencesIn(known(all), 'tablegen', 'jinja').filter(isRunnable);
}

/** The program that some `tablegen` blocks make together. */
export function setupOf(fences: readonly Fence[], title: string, root = 'example.td'): Setup {
  const files = new Map(
    fences.map(({ file = root, text, flags }) => [
      file,
      flags.includes('no-newline') ? text : `${text}\n`,
    ]),
  );
  const language =
    fences[0]?.flags.map((it) => /^language=(.*)/.exec(it)?.[1]).find(isLanguage) ?? '22';
  return { title, files, language, views: [], options: {} };
}
