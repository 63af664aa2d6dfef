// Search and replace, whose script is fetched on first use.
import {
  highlightSelectionMatches,
  openSearchPanel,
  search,
  searchKeymap,
} from '@codemirror/search';
import { Prec, StateEffect } from '@codemirror/state';
import { keymap, type EditorView } from '@codemirror/view';

export const searching = [
  search({ top: true }),
  highlightSelectionMatches({ minSelectionLength: 2, wholeWords: true }),
  Prec.high(keymap.of(searchKeymap)),
];

export function startSearching(view: EditorView): void {
  view.dispatch({ effects: StateEffect.appendConfig.of(searching) });
  openSearchPanel(view);
}
