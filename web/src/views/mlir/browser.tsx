// The list of definitions beside the chosen one. The choice follows the editor's cursor.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Place } from '#wasm';
import { Empty } from '../../components/controls';
import { VirtualList } from '../../components/virtual-list';
import { ProblemDetails } from '../../editor/problem';
import { useCursor } from '../cursor';
import { useQuery, useRows } from '../queries';
import type { ViewProps } from '../view';
import { Card } from './card';

interface Props extends ViewProps {
  filter: string;
  setFilter: (filter: string) => void;
  hidden: boolean;
}

export function Browser({ filter, setFilter, hidden, ...view }: Props) {
  const { results, actions } = view;
  const [wanted, setWanted] = useState('');
  const rows = useRows(results, 'mlirRows', filter);
  const choice = useQuery(results, 'mlirChoice', wanted, filter).value;

  // A link in the card moves the cursor, which must not lead away from that card.
  const cursor = useCursor();
  const revealed = useRef<Place>(undefined);
  const isCursorAt = (place: Place | undefined) =>
    place !== undefined && place.path === cursor?.path && place.end.line === cursor.line;
  const reveal = (place: Place) => {
    revealed.current = isCursorAt(place) ? undefined : place;
    view.reveal(place);
  };
  const made = useQuery(results, 'mlirMadeAt', cursor?.path ?? '', cursor?.line ?? 0).value;
  useLayoutEffect(() => {
    const [first] = isCursorAt(revealed.current) ? [] : (made?.records ?? []);
    revealed.current = undefined;
    if (first === undefined) return;
    const isShown = choice !== undefined && made?.records.includes(choice.record);
    if (!isShown) setFilter('');
    setWanted(isShown ? choice.record : first);
  }, [JSON.stringify(made)]);

  return (
    <div class="mlir-browser" hidden={hidden}>
      {rows.total === 0 && <Empty title="Nothing matches" />}
      <nav class="mlir-list" aria-label="Definitions" hidden={rows.total === 0}>
        <VirtualList
          label="Definitions"
          rows={rows}
          rowHeight={26}
          scrollTo={choice?.position}
          isSelected={({ record }) => record === choice?.record}
          onSelect={({ record }) => setWanted(record)}
        >
          {({ record, label, kind }) => (
            <div class="mlir-row" title={record}>
              <span class="grow">{label}</span>
              {kind === 'rewrite' && <span class="count">rewrite</span>}
            </div>
          )}
        </VirtualList>
      </nav>
      {choice && rows.total !== 0 && (
        <article key={choice.record} class="mlir-card" tabIndex={0}>
          {choice.card && <Card card={choice.card} {...{ results, reveal }} />}
          {choice.error && (
            <>
              <h2 class="mono">{choice.record}</h2>
              <p>It can be shown once this is mended.</p>
              <ProblemDetails problem={choice.error} actions={actions} />
            </>
          )}
        </article>
      )}
    </div>
  );
}
