// Closes brackets as they are opened, so that text which is typed straight through still comes out as typed.
//
// CodeMirror forgets a closer that it has added once the cursor leaves its line, as it does on Enter.
import { closeBrackets } from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import {
  MapMode,
  Prec,
  StateField,
  type EditorState,
  type TransactionSpec,
} from '@codemirror/state';
import { EditorView } from '@codemirror/view';

const PAIRS = ['()', '[]', '{}', '<>'];

/** The places of an opener, and of the closer that came with it. */
interface Pair {
  open: number;
  close: number;
}

/** The pairs whose closers have not been typed yet. */
const unclosed = StateField.define<Pair[]>({
  create: () => [],
  update(before, transaction) {
    const { changes } = transaction;
    if (changes.empty) return before;
    const pairs = before.flatMap((pair) => {
      const open = changes.mapPos(pair.open, 1, MapMode.TrackAfter);
      const close = changes.mapPos(pair.close, 1, MapMode.TrackAfter);
      return open === null || close === null ? [] : [{ open, close }];
    });
    if (!transaction.isUserEvent('input.type')) return pairs;
    changes.iterChanges((_from, _to, open, _end, inserted) => {
      if (PAIRS.includes(inserted.toString())) pairs.push({ open, close: open + 1 });
    });
    return pairs;
  },
});

/** Takes the closer that waits after the cursor, with only space between, for the one that is typed. */
function stepOver(state: EditorState, typed: string): TransactionSpec | undefined {
  const { head } = state.selection.main;
  const isAwaited = ({ open, close }: Pair) => {
    if (open >= head || close < head || state.sliceDoc(head, close + 1).trim() !== typed)
      return false;
    const inside = state.sliceDoc(open + 1, head);
    return inside.split(state.sliceDoc(open, open + 1)).length <= inside.split(typed).length;
  };
  const pair = state.field(unclosed).find(isAwaited);
  if (!pair) return undefined;
  const [line, closing] = [state.doc.lineAt(head), state.doc.lineAt(pair.close)];
  // A closer that is typed on a line of its own keeps the indentation of the one that waits.
  const isAlone = line.number < closing.number && line.text.trim() === '';
  const from = isAlone ? line.from : head;
  const insert = (isAlone ? state.sliceDoc(closing.from, pair.close) : '') + typed;
  return {
    changes: { from, to: pair.close + 1, insert },
    selection: { anchor: from + insert.length },
  };
}

/** A `<` opens something only right after a name, and never in a comment or in C++. */
function isLessThan(state: EditorState): boolean {
  const { head } = state.selection.main;
  const { name } = syntaxTree(state).resolveInner(head, -1);
  return !/\w/.test(state.sliceDoc(Math.max(0, head - 1), head)) || /comment|string/.test(name);
}

/** What a typed character does, where that is not what CodeMirror would do. */
export function typeBracket(state: EditorState, typed: string): TransactionSpec | undefined {
  if (state.readOnly || state.selection.ranges.length > 1 || !state.selection.main.empty)
    return undefined;
  if (typed === '<' && isLessThan(state)) return state.replaceSelection(typed);
  return PAIRS.some((pair) => pair[1] === typed) ? stepOver(state, typed) : undefined;
}

export const brackets = [
  unclosed,
  Prec.high(
    EditorView.inputHandler.of((view, from, to, typed) => {
      const { head } = view.state.selection.main;
      const isAtCursor = from === head && to === head && !view.composing;
      const change = isAtCursor && typeBracket(view.state, typed);
      if (change) view.dispatch(change, { userEvent: 'input.type', scrollIntoView: true });
      return !!change;
    }),
  ),
  closeBrackets(),
];
