// The Records view: a list with a filter, and over it the page of the selected record or field.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { lazy } from '../../components/lazy';
import type { View, ViewProps } from '../view';
import { Navigation } from './text/links';
import { RecordList } from './list/list';
import './records.css';

const Page = lazy(() => import('./why/page').then((module) => module.Page));

function Records(props: ViewProps) {
  const { options, setOption } = props;
  const selected = options['records.selected'] ?? '';
  /** The pages that the user went through, ending with the present one unless it was set from outside. */
  const [visited, setVisited] = useState<string[]>([]);
  const trail = visited.at(-1) === selected ? visited : [selected];
  const root = useRef<HTMLDivElement>(null);
  const opener = useRef<Element | null>(null);

  const go = (trail: string[]) => {
    setVisited(trail);
    setOption('records.selected', trail.at(-1) ?? '');
  };
  const open = (selection: string) => {
    if (!selected) opener.current = root.current?.querySelector(':focus') ?? null;
    if (selection !== selected) go([...trail, selection]);
  };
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
            takesFocus={trail === visited}
            onBack={() => go(trail.slice(0, -1))}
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
