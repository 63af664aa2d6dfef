// The gallery's examples, for each view.
import { readExample } from './example';
import { isTemplate } from './paths';

const texts = import.meta.glob<string>(
  ['../../../examples/*/*.{td,jinja}', '!**/examples/{tour,reference,cmake,cargo}/*'],
  { eager: true, query: '?raw', import: 'default' },
);

export const examples = Object.entries(texts).flatMap(([path, text]) =>
  isTemplate(path) ? [] : readExample(path, text, texts),
);
