// The matching records as a table, whose columns are chosen fields.
import type { ComponentChildren } from 'preact';
import { useId, useMemo, useState } from 'preact/hooks';
import type { RecordFilter, RecordRow, RecordRows } from '#wasm';
import { Callout, Toolbar } from '../../components/controls';
import { download } from '../../components/export-buttons';
import { Icon } from '../../components/icon';
import { VirtualList, type Rows } from '../../components/virtual-list';
import { useQuery, type Answer } from '../queries';
import type { ViewProps } from '../view';
import { Link, selectionOf, Value } from './links';
import { Sentence } from './sentence';
import './table.css';

interface Props extends Pick<ViewProps, 'results' | 'setOption'> {
  filter: RecordFilter;
  rows: Answer<RecordRows> & Rows<RecordRow>;
  empty: ComponentChildren;
}

/** In characters. */
const WIDEST = 40;

/** Columns widen as longer values scroll into sight, and never narrow again, so that they hold still. */
function useWidths({ value, identity }: Props['rows']): number[] {
  const widths = useMemo<number[]>(() => [], [identity, value?.columns.join()]);
  const widen = (length: number, column: number) =>
    (widths[column] = Math.min(WIDEST, Math.max(widths[column] ?? 0, length)));
  ['Name', ...(value?.columns ?? [])].forEach((heading, column) =>
    widen(heading.length + 3, column),
  );
  for (const { name, cells } of value?.rows ?? []) {
    [[name], ...cells].forEach((pieces, column) => widen(pieces.join('').length, column));
  }
  return widths;
}

function Tools({
  results,
  filter,
  onAdd,
}: Pick<Props, 'results' | 'filter'> & { onAdd: (column: string) => void }) {
  const { value: fields = [] } = useQuery(results, 'recordColumns', filter);
  const [problem, setProblem] = useState<string>();
  const id = useId();
  const attempt = (work: Promise<void>) => {
    setProblem(undefined);
    work.catch((error: unknown) => setProblem(error instanceof Error ? error.message : undefined));
  };
  const add = async (input: HTMLInputElement) => {
    const columns = input.value.trim();
    if (!columns) return;
    // A column that cannot be read is refused here, before it is saved with the others.
    await results.query('recordRows', 0, 0, { ...filter, columns });
    input.value = '';
    onAdd(columns);
  };
  const save = async (format: string) =>
    download(`records.${format}`, await results.query('recordTable', filter, format === 'json'));
  return (
    <>
      <Toolbar>
        <label class="filter">
          <Icon name="plus" />
          <input
            aria-label="Add a column"
            placeholder="Add a column: Field, or Field.Other"
            list={id}
            spellcheck={false}
            autocomplete="off"
            autocapitalize="off"
            onChange={(event) => attempt(add(event.currentTarget))}
          />
        </label>
        <datalist id={id}>
          {fields.map((field) => (
            <option key={field} value={field} />
          ))}
        </datalist>
        {['csv', 'json'].map((format) => (
          <button key={format} type="button" class="button" onClick={() => attempt(save(format))}>
            <Icon name="download" /> {format.toUpperCase()}
          </button>
        ))}
      </Toolbar>
      {problem && (
        <Callout tone="warning">
          <Sentence text={problem} />
        </Callout>
      )}
    </>
  );
}

export function Table({ results, filter, rows, empty, setOption }: Props) {
  const { columns = [], kind = filter.kind } = rows.value ?? {};
  const widths = useWidths(rows);
  // No columns is a lone comma, since the empty text means the list.
  const choose = (columns: string[]) => setOption('records.columns', columns.join() || ',');
  const style = {
    '--columns': widths.map((width) => `${width + 3}ch`).join(' '),
    '--width': `${widths.reduce((sum, width) => sum + width + 3, 3)}ch`,
  };
  return (
    <>
      <Tools {...{ results, filter }} onAdd={(column) => choose([...columns, column])} />
      {rows.total === 0 && empty}
      <div class="record-table" style={style} hidden={!rows.total}>
        <div class="record-row record-headings">
          <span>Name</span>
          {columns.map((column) => (
            <span key={column}>
              {column}
              <button
                type="button"
                aria-label={`Remove the column ${column}`}
                onClick={() => choose(columns.filter((other) => other !== column))}
              >
                <Icon name="close" />
              </button>
            </span>
          ))}
        </div>
        <VirtualList label="Records" rows={rows} rowHeight={27}>
          {({ name, cells }) => (
            <div class="record-row" data-record={name}>
              <b>
                <Link to={selectionOf(kind, name)}>{name}</Link>
              </b>
              {cells.map((pieces, index) => (
                <span title={`${columns[index] ?? ''} = ${pieces.join('')}`}>
                  <Value pieces={pieces} />
                </span>
              ))}
            </div>
          )}
        </VirtualList>
      </div>
    </>
  );
}
