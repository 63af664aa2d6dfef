// Finds a block's text and options in its element. Core says what they mean.
import type { BlockMarkup } from '#wasm';

/** The line numbers and buttons that documentation tools put among the code. */
const TRIMMINGS = '.linenos, .lineno, .ln, .lnt, .buttons, button, [style*="user-select:none"]';

const markups = new WeakMap<Element, BlockMarkup>();

function read(element: Element): BlockMarkup {
  // With line numbers in a table, the code is in the last cell.
  const holder = [...element.querySelectorAll('script, pre')].at(-1) ?? element;
  const copy = document.createElement('template').content;
  copy.append(...[...holder.childNodes].map((node) => node.cloneNode(true)));
  for (const trimming of copy.querySelectorAll(TRIMMINGS)) trimming.remove();
  // Docusaurus ends each line so.
  for (const end of copy.querySelectorAll('br')) end.replaceWith('\n');
  return {
    defaults: element.getAttribute('data-options') ?? '',
    // mdBook turns the words of a fence into classes.
    fence: holder.querySelector('code')?.className ?? '',
    attributes: [...element.attributes].map(({ name, value }) => [name, value]),
    text: copy.textContent,
  };
}

/** An element is read once, when it is first needed. */
export function markupOf(element: Element): BlockMarkup {
  const markup = markups.get(element) ?? read(element);
  markups.set(element, markup);
  return markup;
}
