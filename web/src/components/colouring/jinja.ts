// Colours the tags of a Jinja template. The text between them stays plain.
import type { StreamParser, StringStream } from '@codemirror/language';

interface State {
  /** What ends the tag or comment that is open. */
  closer?: string;
  /** The maps that are open in the tag, whose braces do not end it. */
  braces: number;
}

const KEYWORDS = new Set(
  `and as block break call continue do elif else endblock endcall endfilter endfor endif endmacro
  endraw endset endwith extends filter for from if import in include is macro not or raw recursive
  set with`.split(/\s+/),
);
const CLOSERS: Record<string, string> = { '{{': '}}', '{%': '%}', '{#': '#}' };

function inTag(stream: StringStream, state: State, closer: string): string | null {
  if (state.braces === 0 && (stream.match(closer) ?? stream.match(`-${closer}`))) {
    state.closer = undefined;
    return 'meta';
  }
  if (stream.match(/^("(\\.|[^"\\])*"?|'(\\.|[^'\\])*'?)/)) return 'string';
  if (stream.match(/^\d\w*/)) return 'number';
  if (stream.match(/^\|\s*\w+/)) return 'typeName';
  if (stream.match(/^\.\w+/)) return 'className';
  if (stream.match(/^\w+/)) {
    if (/^(true|false|none)$/.test(stream.current())) return 'atom';
    return KEYWORDS.has(stream.current()) ? 'keyword' : null;
  }
  const mark = stream.next();
  if (mark === '{') state.braces++;
  if (mark === '}' && state.braces > 0) state.braces--;
  return null;
}

function token(stream: StringStream, state: State): string | null {
  if (state.closer === '#}') {
    if (stream.match(/^.*?#}/)) state.closer = undefined;
    else stream.skipToEnd();
    return 'comment';
  }
  if (state.closer !== undefined) return inTag(stream, state, state.closer);
  if (stream.match(/^{[{%#]-?/)) {
    state.closer = CLOSERS[stream.current().slice(0, 2)];
    return state.closer === '#}' ? 'comment' : 'meta';
  }
  stream.next();
  stream.eatWhile(/[^{]/);
  return null;
}

export const jinja: StreamParser<State> = {
  name: 'jinja',
  startState: () => ({ braces: 0 }),
  token,
  languageData: { commentTokens: { block: { open: '{#', close: '#}' } } },
};
