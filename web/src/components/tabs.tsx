// A row of tabs, worked by clicks or by the arrow keys.
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from './icon';
import './tabs.css';

export function Tabs(props: {
  label: string;
  tabs: readonly { id: string; label: ComponentChildren; title?: string }[];
  selected: string;
  onSelect: (id: string) => void;
  /** With this, a tab is closed by its cross, a middle click or Delete. */
  onClose?: (id: string) => void;
}) {
  const { label, tabs, selected, onSelect, onClose } = props;
  const list = useRef<HTMLDivElement>(null);
  const index = tabs.findIndex((tab) => tab.id === selected);

  useLayoutEffect(() => {
    const row = list.current;
    const tab = row?.children[index];
    if (!row || !(tab instanceof HTMLElement)) return;
    if (row.matches(':focus-within')) tab.focus();
    // Not `scrollIntoView`, which would also scroll a page that embeds this.
    const least = tab.offsetLeft + tab.offsetWidth - row.clientWidth;
    row.scrollLeft = Math.min(Math.max(row.scrollLeft, least), tab.offsetLeft);
  }, [index]);

  const move = (event: KeyboardEvent) => {
    if (event.key === 'Delete' && onClose) {
      // The focus would be lost with the tab.
      const neighbour = list.current?.children[index + 1] ?? list.current?.children[index - 1];
      if (neighbour instanceof HTMLElement) neighbour.focus();
      onClose(selected);
    }
    const targets = {
      ArrowRight: (index + 1) % tabs.length,
      ArrowLeft: index - 1,
      Home: 0,
      End: -1,
    };
    const target = (targets as Record<string, number>)[event.key];
    const tab = target === undefined ? undefined : tabs.at(target);
    if (!tab) return;
    event.preventDefault();
    onSelect(tab.id);
  };

  return (
    <div ref={list} class="tabs" role="tablist" aria-label={label} onKeyDown={move}>
      {tabs.map((tab) => (
        <button
          key={tab.id}
          type="button"
          role="tab"
          title={tab.title}
          aria-selected={tab.id === selected}
          tabIndex={tab.id === selected ? 0 : -1}
          onClick={() => onSelect(tab.id)}
          aria-keyshortcuts={onClose && 'Delete'}
          onAuxClick={({ button }) => button === 1 && onClose?.(tab.id)}
        >
          {tab.label}
          {onClose && (
            <span
              class="tab-close"
              title="Close"
              aria-hidden="true"
              onClick={(event) => {
                event.stopPropagation();
                onClose(tab.id);
              }}
            >
              <Icon name="close" />
            </span>
          )}
        </button>
      ))}
    </div>
  );
}
