// Colours TableGen. Only an approximation for the eye: core decides what the text means.
import type { StreamParser, StringStream } from '@codemirror/language';

const words = (list: string) => new Set(list.split(' '));
const NAMING = words('class def defm deftype defvar multiclass');
const KEYWORDS = words('assert defset dump else field foreach if in include let then');
const TYPES = words('bit bits code dag int list string');

interface State {
  commentDepth: number;
  inCode: boolean;
  /** The previous token was a keyword that a new name follows. */
  naming: boolean;
}

function comment(stream: StringStream, state: State): string {
  while (state.commentDepth > 0 && !stream.eol()) {
    if (stream.match('/*')) state.commentDepth++;
    else if (stream.match('*/')) state.commentDepth--;
    else stream.next();
  }
  return 'comment';
}

function codeBlock(stream: StringStream, state: State): string {
  state.inCode = !stream.skipTo('}]');
  if (state.inCode) stream.skipToEnd();
  else stream.match('}]');
  return 'string';
}

function word(text: string, state: State, naming: boolean): string | null {
  state.naming = NAMING.has(text);
  if (state.naming || KEYWORDS.has(text)) return 'keyword';
  if (TYPES.has(text)) return 'typeName';
  if (text === 'true' || text === 'false') return 'number';
  return naming ? 'className' : null;
}

function token(stream: StringStream, state: State): string | null {
  if (state.commentDepth > 0) return comment(stream, state);
  if (state.inCode) return codeBlock(stream, state);
  if (stream.sol() && stream.match(/^\s*#(define|ifdef|ifndef|else|endif)\b/)) return 'meta';
  if (stream.eatSpace()) return null;
  const { naming } = state;
  state.naming = false;
  if (stream.match(/^\/\/.*/)) return 'comment';
  if (stream.match('/*')) {
    state.commentDepth = 1;
    return comment(stream, state);
  }
  if (stream.match('[{')) return codeBlock(stream, state);
  if (stream.match(/^"(?:[^"\\]|\\.)*"?/)) return 'string';
  if (stream.match(/^![a-z]+/)) return 'operator';
  if (stream.match(/^\$\w+/)) return 'labelName';
  if (stream.match(/^(?:0x[\da-fA-F]+|0b[01]+|\d+)\b|^\?/)) return 'number';
  if (stream.match(/^\w+/)) return word(stream.current(), state, naming);
  stream.next();
  return null;
}

export const tablegen: StreamParser<State> = {
  name: 'tablegen',
  startState: () => ({ commentDepth: 0, inCode: false, naming: false }),
  token,
  languageData: { commentTokens: { line: '//', block: { open: '/*', close: '*/' } } },
};
