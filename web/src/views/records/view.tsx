// The Records view: every def or class, flattened, in a list with a filter.
import { useState } from 'preact/hooks';
import type { RecordKind } from '#wasm';
import {
  Callout,
  counted,
  Empty,
  FilterInput,
  Segmented,
  Toolbar,
} from '../../components/controls';
import { VirtualList } from '../../components/virtual-list';
import { useRows } from '../queries';
import type { View, ViewProps } from '../view';
import { RecordCard } from './record';
import './records.css';

/** Up to this many records are shown with their fields; a longer list starts as an index. */
const FEW = 60;

function Records({ results, reveal }: ViewProps) {
  const [text, setText] = useState('');
  const [kind, setKind] = useState<RecordKind>('def');
  const [scope, setScope] = useState<'own' | 'all'>('own');
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const rows = useRows(results, 'recordRows', { kind, text, included: scope === 'all' });
  const { own, all = 0, kind: listed = kind } = rows.value ?? {};
  const [one, many] = kind === 'def' ? ['def', 'defs'] : ['class', 'classes'];

  const empty = (
    <Empty title={text.trim() ? `No ${many} match` : `No ${many} in your files`}>
      {all > 0 ? (
        <button type="button" class="link" onClick={() => setScope('all')}>
          Show {counted(all, one, many)} from included files
        </button>
      ) : text.trim() ? (
        'Each word must be part of a record’s name, or the whole name of one of its classes.'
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
        <FilterInput
          label="Filter records"
          placeholder="Filter by name or class"
          value={text}
          onChange={setText}
        />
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
      </Toolbar>
      {rows.error && <Callout tone="error">{rows.error}</Callout>}
      <VirtualList label="Records" rows={rows} rowHeight={31} empty={empty}>
        {(row) => {
          const key = `${listed} ${row.name}`;
          const open = toggled.get(key) ?? (rows.total ?? 0) <= FEW;
          const onToggle = () => setToggled(new Map(toggled).set(key, !open));
          return <RecordCard {...{ results, reveal, row, open, onToggle }} kind={listed} />;
        }}
      </VirtualList>
    </>
  );
}

export default {
  title: 'Records',
  order: 10,
  showsUnfinished: true,
  Component: Records,
} satisfies View;
