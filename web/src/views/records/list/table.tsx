// The matching records as a table, whose columns are chosen fields.
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { RecordFilter, RecordRow, RecordRows } from '#wasm';
import { Callout, Toolbar } from '../../../components/controls';
import { download } from '../../../components/export-buttons';
import { Icon } from '../../../components/icon';
import { useScroll } from '../../../components/scrolls';
import { VirtualList, type Rows } from '../../../components/virtual-list';
import { Superseded } from '../../../engine/project';
import { useQuery, type Answer } from '../../queries';
import type { ViewProps } from '../../view';
import { Link, selectionOf, Value, writtenText } from '../text/links';
import { Sentence } from '../text/sentence';
import './table.css';

interface Props extends Pick<ViewProps, 'results'> {
  setColumns: (columns: string) => void;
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
    [[name], ...cells].forEach((pieces, column) => widen(writtenText(pieces).length, column));
  }
  return widths;
}

/** To add the column that is typed, if any, and then perhaps to save the table. */
interface Request {
  format?: 'csv' | 'json';
}

interface ToolsProps extends Pick<Props, 'results' | 'filter'> {
  /** The columns that the table has, separated by commas. */
  columns: string;
  onColumns: (columns: string) => void;
}

function Tools({ results, filter, columns, onColumns }: ToolsProps) {
  const { value: fields = [] } = useQuery(results, 'recordColumns', filter);
  const [request, setRequest] = useState<Request>();
  const [refusal, setRefusal] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  const id = useId();
  // Of a column that came in a link, or whose field has since been renamed.
  const { value: doubt } = useQuery(results, 'columnFault', results.finished ? columns : '');

  /** A column that no record has is refused. `isWanted` says if the request still stands. */
  const fulfil = async ({ format }: Request, isWanted: () => boolean) => {
    const typed = input.current?.value.trim() ?? '';
    const all = [columns, typed].filter(Boolean).join();
    const fault = await results.query('columnFault', format ? all : typed);
    if (fault !== undefined) throw new Error(format ? `nothing was saved: ${fault}` : fault);
    const table =
      format &&
      (await results.query('recordTable', { ...filter, columns: all }, format === 'json'));
    if (!isWanted()) return;
    if (typed && input.current) {
      input.current.value = '';
      onColumns(all);
    }
    if (table) download(`records.${format}`, table);
    setRequest(undefined);
  };
  // The records so far lack rows and fields, so a request waits for the rest.
  useLayoutEffect(() => {
    if (!request || !results.finished) return;
    let isWanted = true;
    fulfil(request, () => isWanted).catch((error: unknown) => {
      if (!isWanted || error instanceof Superseded) return;
      setRefusal(error instanceof Error ? error.message : undefined);
      setRequest(undefined);
    });
    return () => void (isWanted = false);
  }, [request, results]);
  useLayoutEffect(() => setRefusal(undefined), [columns]);
  const ask = (next: Request) => {
    setRefusal(undefined);
    setRequest((waiting) => ({ ...waiting, ...next }));
  };
  const problem = refusal ?? doubt;

  return (
    <>
      <Toolbar>
        <label class="filter">
          <Icon name="plus" />
          <input
            ref={input}
            aria-label="Add a column"
            placeholder="Add a column: Field, or Field.Other"
            list={id}
            spellcheck={false}
            autocomplete="off"
            autocapitalize="off"
            onChange={() => ask({})}
          />
        </label>
        <datalist id={id}>
          {fields.map((field) => (
            <option key={field} value={field} />
          ))}
        </datalist>
        {(['csv', 'json'] as const).map((format) => (
          <button key={format} type="button" class="button" onClick={() => ask({ format })}>
            <Icon name="download" /> {format.toUpperCase()}
          </button>
        ))}
      </Toolbar>
      {request?.format && !results.finished && (
        <Callout>The table will be saved once every record has been evaluated.</Callout>
      )}
      {problem && (
        <Callout tone="warning">
          <Sentence text={problem} />
        </Callout>
      )}
    </>
  );
}

export function Table({ results, filter, rows, empty, setColumns }: Props) {
  const { columns = [], kind = filter.kind } = rows.value ?? {};
  const widths = useWidths(rows);
  const table = useScroll<HTMLDivElement>('table');
  // No columns is a lone comma, since the empty text means the list.
  const choose = (columns: string[]) => setColumns(columns.join() || ',');
  const style = {
    '--columns': widths.map((width) => `${width + 3}ch`).join(' '),
    '--width': `${widths.reduce((sum, width) => sum + width + 3, 3)}ch`,
  };
  return (
    <>
      <Tools
        {...{ results, filter }}
        columns={filter.columns === '*' ? columns.join() : (filter.columns ?? '')}
        onColumns={(all) => choose([all])}
      />
      {rows.total === 0 && empty}
      <div class="record-table" ref={table} style={style} hidden={!rows.total}>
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
                <span title={`${columns[index] ?? ''} = ${writtenText(pieces)}`}>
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
