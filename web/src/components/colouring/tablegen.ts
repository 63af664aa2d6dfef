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
  bracket?: Bracket;
  /** The indentation of the line of the last keyword. */
  statement?: number;
}

/** An open bracket. */
interface Bracket {
  mark: string;
  /** The indentation of the line that its closer lines up with. */
  indent: number;
  /** The column of what follows it on its line, if anything does. */
  align?: number;
  /** The indentation of the last statement in it. */
  inner?: number;
  outer?: Bracket;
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
  if (stream.match(/^\w+/)) {
    const style = word(stream.current(), state, naming);
    if (style === 'keyword') state.statement = stream.indentation();
    // LLVM often leaves a block's statements unindented; the next one follows suit.
    if (style === 'keyword' && state.bracket && stream.column() === stream.indentation()) {
      state.bracket = { ...state.bracket, inner: stream.indentation() };
    }
    return style;
  }
  nest(stream.next() ?? '', stream, state);
  return null;
}

function nest(mark: string, stream: StringStream, state: State): void {
  const { bracket } = state;
  if ('<([{'.includes(mark)) {
    // A closer that follows at once was added by the editor, and Enter will move it down.
    const isLast = stream.match(/^(\s*(\/\/|$)|[>)\]}])/, false);
    // A body belongs to the line on which its statement began, not to the last line of its parents.
    const indent = mark === '{' ? (state.statement ?? 0) : stream.indentation();
    state.bracket = {
      mark,
      indent,
      align: isLast ? undefined : stream.column() + 1,
      outer: bracket,
    };
  } else if ('>)]}'.includes(mark)) {
    state.bracket = bracket?.outer;
  } else if (mark === ';') {
    // Only a brace holds a semicolon, so other brackets have been left unclosed.
    while (state.bracket && state.bracket.mark !== '{') state.bracket = state.bracket.outer;
  }
}

function indent(
  { bracket, inCode, commentDepth }: State,
  after: string,
  unit: number,
): number | null {
  if (inCode || commentDepth > 0 || !bracket) return null;
  const { mark, indent, align, inner } = bracket;
  if (mark !== '{' && align !== undefined) return align;
  return /^[>)\]}]/.test(after) ? indent : (inner ?? indent + unit);
}

export const tablegen: StreamParser<State> = {
  name: 'tablegen',
  startState: () => ({ commentDepth: 0, inCode: false, naming: false }),
  token,
  indent: (state, after, { unit }) => indent(state, after, unit),
  languageData: {
    commentTokens: { line: '//', block: { open: '/*', close: '*/' } },
    closeBrackets: { brackets: ['(', '[', '{', '<', '"'], before: ')]}>:;,' },
    indentOnInput: /^\s*}$/,
  },
};
