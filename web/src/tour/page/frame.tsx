// What the tour and the reference share: the header, the address, and the panes of a narrow screen.
import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Segmented } from '../../components/controls';
import { ThemeButton } from '../../components/theme-button';
import { ReleaseNotice } from './offline';
import './frame.css';
import './touch.css';

/** The part of the page that a narrow screen shows. */
export const pane = signal<'text' | 'source' | 'results'>('text');

function fragment(): string {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}

/** What follows the `#` of the page's address. */
export const address = signal(fragment());
addEventListener('hashchange', () => {
  address.value = fragment();
  pane.value = 'text';
});

const PAGES = { Tour: '../tour/', Reference: '../reference/', Playground: '../' };

export function Frame(props: {
  page: 'Tour' | 'Reference';
  title: string;
  children: ComponentChildren;
}) {
  const { page, title, children } = props;
  useLayoutEffect(() => void (document.title = `${title} · tdlab`), [title]);
  return (
    <div class="frame" data-pane={pane.value}>
      <header class="site-header">
        <a class="brand" href="../">
          <img src="../icon.svg" alt="" width="20" height="20" /> tdlab
        </a>
        <nav aria-label="Site">
          {Object.entries(PAGES).map(([name, href]) => (
            <a href={name === page ? '#' : href} aria-current={name === page ? 'page' : undefined}>
              {name}
            </a>
          ))}
        </nav>
        <ThemeButton />
      </header>
      <ReleaseNotice />
      {children}
    </div>
  );
}

/** `text` is the label of the pane that is not live. */
export function PaneSwitch({ text }: { text: string }) {
  return (
    <div class="pane-switch only-narrow">
      <Segmented
        label="Pane"
        options={[
          { value: 'text', label: text },
          { value: 'source', label: 'Code' },
          { value: 'results', label: 'Results' },
        ]}
        value={pane.value}
        onChange={(value) => (pane.value = value)}
      />
    </div>
  );
}
