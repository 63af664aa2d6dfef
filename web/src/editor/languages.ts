// The languages that the page colours, and the CSS class of each kind of token.
import { StreamLanguage } from '@codemirror/language';
import { cpp } from '@codemirror/legacy-modes/mode/clike';
import { tagHighlighter, tags } from '@lezer/highlight';
import { tablegen } from './tablegen';

export const languages = {
  tablegen: StreamLanguage.define(tablegen),
  /** C and C++. Its operators are left plain, since that colour marks TableGen's `!` operators. */
  c: StreamLanguage.define({ ...cpp, tokenTable: { operator: tags.punctuation } }),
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
