// The pieces that hovers, signatures and completions are drawn from.
import { render, type ComponentChild } from 'preact';
import { Prose } from '../../components/code';

/** Draws into an element of its own, for CodeMirror to place. */
export function mounted(className: string, content: ComponentChild) {
  const dom = document.createElement('div');
  dom.className = className;
  render(content, dom);
  return { dom, destroy: () => render(null, dom) };
}

/** A comment keeps its lines, since it may hold a table or code. */
export function Doc({ text }: { text: string }) {
  if (!text) return null;
  return (
    <p class="assist-doc">
      <Prose text={text} />
    </p>
  );
}
