// Coloured code outside an editor.
import { highlightCode } from '@lezer/highlight';
import type { ComponentChild } from 'preact';
import { useMemo } from 'preact/hooks';
import { highlighter, languages, type LanguageName } from './colouring/languages';

/** A piece of code, inline; put it in a `<pre>` to keep its lines. */
export function Code({ text, language = 'tablegen' }: { text: string; language?: LanguageName }) {
  const pieces = useMemo(() => {
    const pieces: ComponentChild[] = [];
    highlightCode(
      text,
      languages[language].parser.parse(text),
      highlighter,
      (piece, classes) => pieces.push(classes ? <span class={classes}>{piece}</span> : piece),
      () => pieces.push('\n'),
    );
    return pieces;
  }, [text, languages[language]]);
  return <code>{pieces}</code>;
}

/** Prose from core, in which code stands between backticks. */
export function Prose({ text }: { text: string }) {
  const pieces = text.split(/`([^`]+)`/);
  return <>{pieces.map((piece, index) => (index % 2 ? <code>{piece}</code> : piece))}</>;
}
