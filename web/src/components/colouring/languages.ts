// The languages that the page colours, and the CSS class of each kind of token.
import { StreamLanguage } from '@codemirror/language';
import { tagHighlighter, tags } from '@lezer/highlight';
import { signal } from '@preact/signals';
import { jinja } from './jinja';
import { tablegen } from './tablegen';

const plain = StreamLanguage.define<unknown>({
  token(stream) {
    stream.skipToEnd();
    return null;
  },
});

const c = signal(plain);
let loading: Promise<unknown> | undefined;

export const languages = {
  plain,
  tablegen: StreamLanguage.define(tablegen),
  jinja: StreamLanguage.define(jinja),
  /**
   * C and C++: plain until its script has come, when components that read it are drawn again.
   * Its operators stay plain, since that colour marks TableGen's `!` operators.
   */
  get c() {
    loading ??= import('@codemirror/legacy-modes/mode/clike').then(
      ({ cpp }) =>
        (c.value = StreamLanguage.define({ ...cpp, tokenTable: { operator: tags.punctuation } })),
      () => undefined,
    );
    return c.value;
  },
};

export type LanguageName = keyof typeof languages;

export const highlighter = tagHighlighter([
  { tag: tags.keyword, class: 'syntax-keyword' },
  { tag: [tags.typeName, tags.labelName], class: 'syntax-type' },
  { tag: [tags.className, tags.definition(tags.variableName)], class: 'syntax-name' },
  { tag: tags.string, class: 'syntax-string' },
  { tag: [tags.number, tags.atom], class: 'syntax-number' },
  { tag: [tags.operator, tags.meta], class: 'syntax-operator' },
  { tag: tags.comment, class: 'syntax-comment' },
]);
