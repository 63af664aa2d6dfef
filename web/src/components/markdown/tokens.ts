// Reads what the Markdown lexer gives: its tokens, and the label of a code block.
import type { MarkedToken, Token, Tokens } from 'marked';

export interface Fence {
  /** The first word after the backticks. */
  language: string;
  /** The other words, such as `skip`. */
  flags: string[];
  /** From `file=PATH`. */
  file: string | undefined;
  text: string;
}

/** The lexer has no extensions, so it gives only the kinds of token that it declares. */
export const known = (tokens: Token[] | undefined) => (tokens ?? []) as MarkedToken[];

export function fenceOf({ lang = '', text }: Tokens.Code): Fence {
  const [language = '', ...flags] = lang.split(/\s+/);
  const file = flags.find((flag) => flag.startsWith('file='))?.slice('file='.length);
  return { language, flags, file, text };
}
