// The list of definitions beside the chosen one. The choice follows the editor's cursor.
import { counted } from '../../components/controls';
import { ProblemDetails } from '../../editor/problem';
import { useCursor, useFollowing } from '../cursor';
import { ListPane } from '../list-pane';
import { useQuery, useRows } from '../queries';
import { useChoice, useText } from '../state';
import type { ViewProps } from '../view';
import { Card } from './card';
import { DialectPage } from './page';

export function Browser({ total, ...view }: ViewProps & { total: number }) {
  const { results, actions } = view;
  const [filter, setFilter] = useText('mlir.filter');
  const [wanted, setWanted] = useText('mlir.selected');
  const [page, setPage] = useChoice('mlir.page', ['definitions', 'documentation']);
  const rows = useRows(results, 'mlirRows', filter);
  const choice = useQuery(results, 'mlirChoice', wanted, filter).value;

  const cursor = useCursor();
  const made = useQuery(results, 'mlirMadeAt', cursor?.path ?? '', cursor?.line ?? 0).value;
  const reveal = useFollowing(
    made,
    !!(wanted || filter),
    view.reveal,
    ({ records }, wasRevealed) => {
      const [first] = records;
      if (wasRevealed || first === undefined) return;
      const isShown = choice !== undefined && records.includes(choice.record);
      if (!isShown) setFilter('');
      setWanted(isShown ? choice.record : first);
    },
  );

  return (
    <ListPane
      label="Definitions"
      filter={{ label: 'Filter operations', value: filter, onChange: setFilter }}
      count={counted(total, 'definition')}
      noMatch="Nothing matches"
      rows={rows}
      keyOf={({ record }) => record}
      entry={({ record, label, kind }) => ({
        name: label,
        title: record,
        note: kind === 'rewrite' ? kind : undefined,
      })}
      chosen={choice && { key: choice.record, position: choice.position }}
      onSelect={({ record }) => setWanted(record)}
      other={{
        labels: ['Definitions', 'Documentation'],
        content: <DialectPage {...view} />,
        isShown: page === 'documentation',
        onSwitch: (isShown) => setPage(isShown ? 'documentation' : 'definitions'),
      }}
    >
      <article class="detail-card">
        {choice?.card && <Card card={choice.card} {...{ results, reveal }} />}
        {choice?.error && (
          <>
            <h2 class="mono">{choice.record}</h2>
            <p>It can be shown once this is mended.</p>
            <ProblemDetails problem={choice.error} actions={actions} />
          </>
        )}
      </article>
    </ListPane>
  );
}
