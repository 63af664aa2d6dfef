// The Legality view: generic opcodes against types, with the holes in GlobalISel's minimum marked.
import type { LegalityCell, LegalityColumn, LegalityRow } from '#wasm';
import { Badge, Callout, counted, Empty, FilterInput, Toolbar } from '../../components/controls';
import { Icon } from '../../components/icon';
import { useScroll } from '../../components/scrolls';
import { VirtualList } from '../../components/virtual-list';
import { ProblemDetails } from '../../editor/problem';
import { useQuery } from '../queries';
import { isIndex, useText, useValue } from '../state';
import type { View, ViewProps } from '../view';
import './legality.css';

/** Of the required opcodes, only casts have a second type index. */
function otherTypes({ otherTypes, isRequired }: LegalityRow): string {
  const lists = otherTypes.map((types) => types.join('|')).join(', ');
  return lists && `${isRequired ? 'from' : 'with'} ${lists}`;
}

function Heading({ column }: { column: LegalityColumn }) {
  const { name, isProduced, isConsumed } = column;
  const uses = [isProduced && 'produced', isConsumed && 'consumed'].filter(Boolean);
  return (
    <th scope="col" title={uses.join(' and ')}>
      {name}
      <small>{[isProduced && 'P', isConsumed && 'C'].filter(Boolean).join(' ') || '–'}</small>
    </th>
  );
}

function Cell(props: {
  cell: LegalityCell;
  label: string;
  reveal: ViewProps['reveal'];
  select: (finding: number) => void;
}) {
  const { cell, label, reveal, select } = props;
  if (cell.kind === 'blank') return <td />;
  const isLegal = cell.kind === 'legal';
  const title = `${label}: ${isLegal ? 'legal' : 'required, and not legal'}`;
  const open = () => (isLegal ? cell.place && reveal(cell.place) : select(cell.finding));
  return (
    <td data-cell={cell.kind}>
      <button type="button" title={title} aria-label={title} onClick={open}>
        <Icon name={isLegal ? 'check' : 'close'} />
      </button>
    </td>
  );
}

function Legality({ results, reveal, actions }: ViewProps) {
  const [filter, setFilter] = useText('legality.filter');
  const [selected, setSelected] = useValue('legality.finding', isIndex);
  const table = useScroll<HTMLDivElement>('table');
  const { value, error } = useQuery(results, 'legalityTable', filter);
  if (error) return <Callout tone="error">{error}</Callout>;
  if (!value) return null;
  const { columns, rows, findings, holes, isCut } = value;

  if (columns.length === 0 && findings.length === 0) {
    return (
      <Empty title="No legality rules">
        After <code>include "tdlab/legality.td"</code>, try{' '}
        <code>def : Legal&lt;[G_ADD], [[i32, i64]]&gt;;</code>
      </Empty>
    );
  }
  return (
    <>
      <Toolbar>
        <FilterInput label="Filter opcodes" value={filter} onChange={setFilter} />
        <Badge tone={holes > 0 ? 'error' : 'good'}>
          {holes > 0 ? counted(holes, 'hole') : 'Meets the minimum'}
        </Badge>
      </Toolbar>
      {isCut && <Callout>The table is too large to show whole. Filter it to see more.</Callout>}
      <div class="legality" ref={table} role="region" aria-label="Legal types" tabIndex={0}>
        <table>
          <caption>
            Columns are type index 0. <b>P</b>: a legal instruction produces it. <b>C</b>: one
            consumes it. Bold opcodes are required of every target.
          </caption>
          <thead>
            <tr>
              <th scope="col">Opcode</th>
              {columns.map((column) => (
                <Heading column={column} />
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr data-required={row.isRequired}>
                <th scope="row">
                  {row.opcode} <span class="muted">{otherTypes(row)}</span>
                </th>
                {row.cells.map((cell, at) => {
                  const label = [row.opcode, columns[at]?.name, ...row.otherTypes.flat()].join(' ');
                  return <Cell {...{ cell, label, reveal }} select={setSelected} />;
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {findings.length > 0 && (
        <div class="legality-findings">
          <VirtualList label="Legality findings" rows={findings} rowHeight={90} scrollTo={selected}>
            {(problem, index) => (
              <div data-selected={index === selected}>
                <ProblemDetails problem={{ ...problem, record: undefined }} actions={actions} />
              </div>
            )}
          </VirtualList>
        </div>
      )}
    </>
  );
}

export default { Component: Legality } satisfies View;
