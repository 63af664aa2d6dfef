// Wraps the code blocks of a documentation site in elements. This is part of the loader.
import { TAG, whenParsed } from './element';

const SELECTOR = '.highlight-tablegen, .language-tablegen';
const TEMPLATES = '.highlight-jinja, .language-jinja';

function wrap(selector: string, options: string): void {
  // A page may well show Jinja that has nothing to do with TableGen.
  const isOurs = (match: Element) =>
    match.matches(selector) || match.textContent.includes('{# tdlab:');
  for (const match of [...document.querySelectorAll(`${selector}, ${TEMPLATES}`)].filter(isOurs)) {
    if (match.closest(TAG) || !(match.closest('pre') ?? match.querySelector('pre'))) continue;
    // A match may be the innermost element of a block, which has a frame and line numbers around it.
    const block = match.closest('.highlight') ?? match.closest('pre') ?? match;
    const element = document.createElement(TAG);
    element.dataset.options = options;
    block.replaceWith(element);
    element.append(block);
  }
}

/** Makes the blocks that match live, also those that a site adds later as it turns pages. */
export function upgrade(selector = '', options = ''): void {
  const wrapAll = () => wrap(selector.trim() || SELECTOR, options);
  whenParsed(() => {
    wrapAll();
    new MutationObserver(wrapAll).observe(document.body, { childList: true, subtree: true });
  });
}
