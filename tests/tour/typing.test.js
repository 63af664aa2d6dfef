// What a lesson shows can be typed key by key, closers and all, and comes out as it stands.
import { insertBracket } from '@codemirror/autocomplete';
import { insertNewlineAndIndent } from '@codemirror/commands';
import { EditorState } from '@codemirror/state';
import { expect, test } from 'vitest';
import { languages } from '../../web/src/components/colouring/languages';
import { brackets, typeBracket } from '../../web/src/editor/assist/brackets';
import { lessons } from '../../web/src/tour/lessons';
import { runnableIn } from '../../web/src/tour/sections';

/** Types at the `|` of `doc`, and leaves indentation to the editor. */
function typed(text, { language = 'tablegen', doc = '|' } = {}) {
  let state = EditorState.create({
    doc: doc.replace('|', ''),
    selection: { anchor: doc.indexOf('|') },
    extensions: [languages[language], brackets],
  });
  const dispatch = (transaction) => (state = transaction.state);
  for (const key of text.replace(/^ +/gm, '')) {
    const own = typeBracket(state, key);
    if (key === '\n') insertNewlineAndIndent({ state, dispatch });
    else if (own) dispatch(state.update(own, { userEvent: 'input.type' }));
    else dispatch(insertBracket(state, key) ?? state.update(state.replaceSelection(key)));
  }
  return state.doc.toString();
}

const unindented = (text) => text.replace(/^ +/gm, '');

test.each(lessons)('the examples and the solution of $name', ({ prose, start, solution }) => {
  const changed = [...solution.files].filter(([path, text]) => start.files.get(path) !== text);
  const files = changed.map(([path, text]) => ({
    text,
    language: path.endsWith('.jinja') ? 'jinja' : 'tablegen',
  }));
  for (const { text, language } of [...runnableIn(prose), ...files])
    expect(unindented(typed(text, { language }))).toBe(unindented(text));
});

test.each([
  'def SUB {\n  int Size = 4;\n}',
  'let a = 1 in {\n  def A {\n    int x = 1;\n  }\n}',
  'defvar A = [\n  1,\n];',
  'defvar A = [\n  1];',
  'def A { code c = [{ return a < b || i<n; }]; } // 1 < 2',
])('%j keeps its indentation too', (text) => expect(typed(text)).toBe(text));

test('a closer that the editor did not add is never swallowed', () => {
  expect(typed('}', { doc: 'let a = 1 in {\n  def A {\n  |\n}' })).toBe(
    'let a = 1 in {\n  def A {\n  }\n}',
  );
});
