// A scrolling list that keeps only the visible rows in the document. Rows may differ in height.
import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
} from '@tanstack/virtual-core';
import type { ComponentChildren } from 'preact';
import { useContext, useId, useLayoutEffect, useReducer, useRef, useState } from 'preact/hooks';
import { hasLeft, ScrollContext, type Position } from './scrolls';
import './virtual-list.css';

/** Rows that are fetched as they come into sight. `useRows` makes one. */
export interface Rows<T> {
  /** Undefined until it is known. */
  total: number | undefined;
  /** Changes when these are other rows altogether, as under a new filter; the list then rewinds. */
  identity: string;
  at: (index: number) => T | undefined;
  show: (first: number, last: number) => void;
}

interface Props<T> {
  label: string;
  rows: Rows<T> | readonly T[];
  /** The usual height of a row in pixels. Each is measured once it is drawn. */
  rowHeight?: number;
  children: (row: T, index: number) => ComponentChildren;
  /** Shown when there are no rows. */
  empty?: ComponentChildren;
  /** With `onSelect` this is a list box, worked by clicks and arrows; its rows hold no controls. */
  onSelect?: (row: T, index: number) => void;
  isSelected?: (row: T, index: number) => boolean;
  /** A row to bring into sight, whenever this changes. */
  scrollTo?: number;
}

function asRows<T>(rows: Rows<T> | readonly T[]): Rows<T> {
  if ('total' in rows) return rows;
  return { total: rows.length, identity: '', at: (index) => rows[index], show: () => undefined };
}

function useVirtualizer(count: number, rowHeight: number) {
  const element = useRef<HTMLDivElement>(null);
  const [, redraw] = useReducer((turn: number) => turn + 1, 0);
  /** Where the virtualizer last put the element, which it also does to make up for a row's growth. */
  const written = useRef(0);
  const scrollToFn: typeof elementScroll = (...scroll) => {
    elementScroll(...scroll);
    written.current = element.current?.scrollTop ?? 0;
  };
  const options = {
    count,
    overscan: 6,
    estimateSize: () => rowHeight,
    getScrollElement: () => element.current,
    scrollToFn,
    observeElementRect,
    observeElementOffset,
    onChange: () => redraw(undefined),
  };
  const [virtualizer] = useState(() => new Virtualizer<HTMLDivElement, HTMLDivElement>(options));
  virtualizer.setOptions(options);
  useLayoutEffect(() => virtualizer._didMount(), []);
  useLayoutEffect(() => virtualizer._willUpdate());
  return { element, virtualizer, written };
}

/** Takes a list that is drawn again back to its place, and holds it there while its rows fill in. */
function usePlace(
  list: ReturnType<typeof useVirtualizer>,
  name: string,
  shown: number | undefined,
) {
  const { element, virtualizer, written } = list;
  const scrolls = useContext(ScrollContext);
  const held = useRef<Position | undefined>(scrolls?.get(name));
  const release = () => void (held.current = undefined);
  useLayoutEffect(() => release, [name]);
  useLayoutEffect(() => {
    const { row = 0, top } = held.current ?? {};
    const start = virtualizer.measurementsCache[row]?.start;
    const box = element.current;
    if (top === undefined || start === undefined || !box) return;
    if (hasLeft(box, written.current)) release();
    else if (hasLeft(box, start + top)) virtualizer.scrollToOffset(start + top);
  });
  const note = () => {
    const box = element.current;
    if (!box || (held.current && !hasLeft(box, written.current))) return;
    release();
    const item = virtualizer.getVirtualItemForOffset(box.scrollTop);
    if (item)
      scrolls?.set(name, { row: item.index, top: box.scrollTop - item.start, left: 0, shown });
  };
  // The user may choose a row without scrolling.
  useLayoutEffect(() => {
    if (shown === undefined || shown === held.current?.shown) return;
    release();
    virtualizer.scrollToIndex(shown);
    note();
  }, [shown]);
  return { note, release };
}

export function VirtualList<T>(props: Props<T>) {
  const { label, rowHeight = 28, children, empty, onSelect, isSelected, scrollTo } = props;
  const rows = asRows(props.rows);
  const total = rows.total ?? 0;
  const list = useVirtualizer(total, rowHeight);
  const { element, virtualizer } = list;
  const items = virtualizer.getVirtualItems();
  const first = items[0]?.index ?? 0;
  const last = items.at(-1)?.index ?? 0;
  const id = useId();
  /** The row that a key moved to, until it has been fetched and can be selected. */
  const [target, setTarget] = useState<number>();
  const cursor = useRef(-1);

  useLayoutEffect(() => rows.show(first, last), [first, last]);
  useLayoutEffect(() => {
    cursor.current = -1;
    virtualizer.scrollToOffset(0);
  }, [rows.identity]);
  const wanted = scrollTo !== undefined && scrollTo < total ? scrollTo : undefined;
  const place = usePlace(list, `${label} ${rows.identity}`, wanted);
  useLayoutEffect(() => {
    const row = target === undefined ? undefined : rows.at(target);
    if (target === undefined || row === undefined) return;
    setTarget(undefined);
    onSelect?.(row, target);
  });

  const selected = items.find(({ index }) => {
    const row = rows.at(index);
    return row !== undefined && isSelected?.(row, index);
  })?.index;
  cursor.current = target ?? selected ?? cursor.current;

  const move = (event: KeyboardEvent) => {
    const page = Math.floor((element.current?.clientHeight ?? 0) / rowHeight);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page };
    const step = ({ ...steps, Home: -total, End: total } as Record<string, number>)[event.key];
    if (step === undefined) return;
    event.preventDefault();
    cursor.current = Math.max(0, Math.min(total - 1, cursor.current + step));
    place.release();
    virtualizer.scrollToIndex(cursor.current);
    setTarget(cursor.current);
  };

  return (
    <>
      {rows.total === 0 && empty}
      <div
        ref={element}
        class="virtual-list"
        hidden={rows.total === 0}
        role={onSelect ? 'listbox' : 'list'}
        aria-label={label}
        aria-activedescendant={selected === undefined ? undefined : `${id}-${selected}`}
        tabIndex={0}
        onKeyDown={onSelect && move}
        onScroll={place.note}
      >
        <div
          style={{
            height: `${virtualizer.getTotalSize()}px`,
            paddingTop: `${items[0]?.start ?? 0}px`,
          }}
        >
          {items.map(({ index, size }) => {
            const row = rows.at(index);
            if (row === undefined) return <div key={-1 - index} style={{ height: `${size}px` }} />;
            return (
              <div
                key={index}
                ref={virtualizer.measureElement}
                id={`${id}-${index}`}
                data-index={index}
                role={onSelect ? 'option' : 'listitem'}
                aria-setsize={total}
                aria-posinset={index + 1}
                aria-selected={onSelect && index === selected}
                onClick={onSelect && (() => onSelect(row, index))}
              >
                {children(row, index)}
              </div>
            );
          })}
        </div>
      </div>
    </>
  );
}
