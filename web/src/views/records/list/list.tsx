// The records that match the filter, as a list or as a table.
import type { RecordFilter } from '#wasm';
import {
  Callout,
  counted,
  Empty,
  FilterInput,
  Segmented,
  Toolbar,
} from '../../../components/controls';
import { lazy } from '../../../components/lazy';
import { VirtualList } from '../../../components/virtual-list';
import { useRows } from '../../queries';
import { useChoice, useOpen, useParts, useText } from '../../state';
import type { ViewProps } from '../../view';
import { OwnFieldsSwitch, RecordCard, wantsOnlyOwn } from './record';
import { Sentence } from '../text/sentence';

const Table = lazy(() => import('./table').then((module) => module.Table));
const QueryHelp = lazy(() => import('./query-help').then((module) => module.QueryHelp));

/** Up to this many records are shown with their fields; a longer list starts as an index. */
const FEW = 60;

export function RecordList({ results, reveal, options, setOption }: ViewProps) {
  const [text, setText] = useText('records.filter');
  const [columns, setColumns] = useText('records.columns');
  const [kind, setKind] = useChoice('records.kind', ['def', 'class']);
  const [scope, setScope] = useChoice('records.scope', ['own', 'all']);
  const filter: RecordFilter = { kind, text, included: scope === 'all', columns };
  const parts = useParts();
  const [showsHelp, setShowsHelp] = useOpen('help');
  const rows = useRows(results, 'recordRows', filter);
  const { own, all = 0, kind: listed = kind, doubt } = rows.value ?? {};
  const [one, many] = kind === 'def' ? ['def', 'defs'] : ['class', 'classes'];

  const empty = (
    <Empty title={text.trim() ? `No ${many} match` : `No ${many} in your files`}>
      {all > 0 ? (
        <button type="button" class="link" onClick={() => setScope('all')}>
          Show {counted(all, one, many)} from included files
        </button>
      ) : doubt ? (
        <Sentence text={doubt} />
      ) : text.trim() ? (
        <button type="button" class="link" onClick={() => setShowsHelp(true)}>
          See what a filter can say
        </button>
      ) : (
        <>
          Try{' '}
          <code>
            {one} Hello {'{ int Answer = 42; }'}
          </code>
        </>
      )}
    </Empty>
  );

  return (
    <>
      <Toolbar>
        <span class="records-filter">
          <FilterInput
            label="Filter records"
            placeholder="Name, class or Field=value"
            value={text}
            onChange={setText}
          />
          <button
            type="button"
            class="icon-button"
            aria-label="Filter syntax"
            title="Filter syntax"
            aria-expanded={showsHelp}
            onClick={() => setShowsHelp(!showsHelp)}
          >
            ?
          </button>
        </span>
        <span class="records-choices">
          <Segmented
            label="Kind of record"
            options={[
              { value: 'def', label: 'Defs' },
              { value: 'class', label: 'Classes' },
            ]}
            value={kind}
            onChange={setKind}
          />
          <Segmented
            label="Files to list"
            options={[
              { value: 'own', label: 'Your files', count: own },
              { value: 'all', label: 'With includes', count: rows.value?.all },
            ]}
            value={scope}
            onChange={setScope}
          />
          <button
            type="button"
            class="button"
            aria-pressed={columns !== ''}
            onClick={() => setColumns(columns ? '' : '*')}
          >
            Table
          </button>
          {!columns && <OwnFieldsSwitch {...{ options, setOption }} />}
        </span>
      </Toolbar>
      {showsHelp && <QueryHelp />}
      {rows.error && (
        <Callout tone="warning">
          <Sentence text={rows.error} />
        </Callout>
      )}
      {columns ? (
        <Table {...{ results, filter, rows, empty, setColumns }} />
      ) : (
        <VirtualList label="Records" rows={rows} rowHeight={31} empty={empty}>
          {(row) => {
            const key = `${listed} ${row.name}`;
            const open = parts.isOpen(key) ?? (rows.total ?? 0) <= FEW;
            const onToggle = () => parts.setOpen(key, !open);
            return (
              <RecordCard
                {...{ results, reveal, row, open, onToggle }}
                kind={listed}
                onlyOwn={wantsOnlyOwn(options)}
              />
            );
          }}
        </VirtualList>
      )}
    </>
  );
}
