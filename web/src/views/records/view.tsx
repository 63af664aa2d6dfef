// The Records view: a list with a filter, and over it the page of the selected record or field.
import { batch } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { lazy } from '../../components/lazy';
import { useTrail } from '../trail';
import type { View, ViewProps } from '../view';
import { Navigation } from './text/links';
import { RecordList } from './list/list';
import './records.css';

const Page = lazy(() => import('./why/page').then((module) => module.Page));

function Records(props: ViewProps) {
  const [{ pages, from }, setTrail] = useTrail();
  const selected = pages.at(-1) ?? '';
  const root = useRef<HTMLDivElement>(null);
  const opener = useRef<Element | null>(null);
  /** The page to which a link or a button of this view last led. */
  const reached = useRef<string>(undefined);

  const go = (pages: string[]) => {
    reached.current = pages.at(-1);
    setTrail({ pages, from });
  };
  const open = (selection: string) => {
    if (!selected) opener.current = root.current?.querySelector(':focus') ?? null;
    if (selection !== selected) go([...pages, selection]);
  };
  const back = () =>
    batch(() => {
      go(pages.slice(0, -1));
      if (pages.length === 1 && from) props.showView?.(from);
    });
  useLayoutEffect(() => {
    if (selected) return;
    if (opener.current instanceof HTMLElement) opener.current.focus({ preventScroll: true });
    opener.current = null;
  }, [selected]);

  return (
    <Navigation.Provider value={open}>
      <div class="records" ref={root}>
        {/* It stays in the page, so as to keep its place. */}
        <div class="records-list" inert={selected !== ''}>
          <RecordList {...props} />
        </div>
        {selected && (
          <Page
            {...props}
            selected={selected}
            takesFocus={selected === reached.current}
            onBack={back}
            onClose={() => go([])}
          />
        )}
      </div>
    </Navigation.Provider>
  );
}

export default {
  showsUnfinished: true,
  Component: Records,
} satisfies View;
