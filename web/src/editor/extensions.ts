// The CodeMirror set-up, for reading and for editing.
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, nextDiagnostic, previousDiagnostic } from '@codemirror/lint';
import { EditorState, type Extension, type TransactionSpec } from '@codemirror/state';
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { highlighter, languages, type LanguageName } from '../components/colouring/languages';
import { difference } from '../workspace/difference';
import { isTemplate } from '../workspace/paths';
import './editor.css';

/** Lets CodeMirror's styles pass the page's content security policy, which may be set after this loads. */
export const nonce = EditorView.cspNonce.compute(
  [],
  () => document.querySelector<HTMLMetaElement>('meta[property=csp-nonce]')?.nonce ?? '',
);

function loadSearch(view: EditorView): boolean {
  void import('./search').then(({ startSearching }) => startSearching(view));
  return true;
}

/**
 * Left to type over a selection, Chromium keeps its colour in a style attribute, which the content
 * security policy refuses with an error.
 */
const typingOver = EditorView.domEventHandlers({
  beforeinput({ inputType, data, cancelable }, view) {
    const { state } = view;
    const { from, to, empty } = state.selection.main;
    if (inputType !== 'insertText' || !data || !cancelable || empty || state.readOnly) return false;
    const typed = () =>
      state.update(state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
    const handlers = state.facet(EditorView.inputHandler);
    if (!handlers.some((handle) => handle(view, from, to, data, typed))) view.dispatch(typed());
    return true;
  },
});

export function reading(language: LanguageName, label: string): Extension {
  return [
    lineNumbers(),
    highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
    drawSelection(),
    languages[language],
    syntaxHighlighting(highlighter),
    keymap.of([...defaultKeymap, { key: 'Mod-f', run: loadSearch }]),
    nonce,
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
  ];
}

export function editing(path: string, readOnly: boolean): Extension {
  return [
    lintGutter({ markerFilter: (all) => all.filter(({ severity }) => severity !== 'hint') }),
    reading(isTemplate(path) ? 'jinja' : 'tablegen', path),
    history(),
    typingOver,
    bracketMatching(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    indentOnInput(),
    EditorView.cursorScrollMargin.of({ x: 100, y: 40 }),
    EditorState.allowMultipleSelections.of(true),
    EditorState.readOnly.of(readOnly),
    EditorView.contentAttributes.of({ 'aria-description': 'Escape, then Tab, leaves the editor.' }),
    keymap.of([
      ...historyKeymap,
      indentWithTab,
      { key: 'F8', run: nextDiagnostic, shift: previousDiagnostic },
    ]),
  ];
}

/** Changes only what differs, which keeps the selection and the scroll position. */
export function replaceText(state: EditorState, text: string): TransactionSpec {
  const after = text.replace(/\r\n?/g, '\n');
  const { from, to, end } = difference(state.doc.toString(), after);
  return { changes: { from, to, insert: after.slice(from, end) } };
}
