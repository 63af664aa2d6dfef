// Renaming a name in this file: a cursor stands on each reference, until Enter or Escape.
import { EditorSelection, Prec, StateEffect, StateField } from '@codemirror/state';
import type { EditorState, SelectionRange } from '@codemirror/state';
import { keymap, type EditorView } from '@codemirror/view';

const setRenamed = StateEffect.define<SelectionRange | null>();

/** The name at the main cursor, for as long as the cursor stays in it. */
const renamed = StateField.define<{ from: number; to: number } | null>({
  create: () => null,
  update(name, { effects, changes, newSelection }) {
    for (const effect of effects) if (effect.is(setRenamed)) return effect.value;
    if (!name) return null;
    const [from, to] = [changes.mapPos(name.from, -1), changes.mapPos(name.to, 1)];
    return from <= newSelection.main.from && newSelection.main.to <= to ? { from, to } : null;
  },
});

export const isRenaming = (state: EditorState) => Boolean(state.field(renamed, false));

export function beginRenaming(view: EditorView, selection: EditorSelection): void {
  view.dispatch({ selection, effects: setRenamed.of(selection.main) });
}

function finish(view: EditorView): boolean {
  if (!isRenaming(view.state)) return false;
  view.dispatch({
    selection: EditorSelection.cursor(view.state.selection.main.to),
    effects: setRenamed.of(null),
  });
  return true;
}

export const renaming = [
  renamed,
  Prec.highest(keymap.of(['Enter', 'Escape'].map((key) => ({ key, run: finish })))),
];
