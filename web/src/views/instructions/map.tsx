// The opcode space over some bits: which values are taken, and which are free.
import type { DecoderTable, OpcodeCell, OpcodeMap as Drawn, OpcodeMapQuery } from '#wasm';
import { Prose } from '../../components/code';
import { Callout, counted } from '../../components/controls';
import { useScroll } from '../../components/scrolls';
import { isObject } from '../../workspace/document';
import { useQuery } from '../queries';
import { isIndex, isListOf, isText, useText, useValueOf } from '../state';
import type { ViewProps } from '../view';
import { CardLink, Run } from './links';

const digits = (map: Drawn, value: number) => value.toString(2).padStart(map.bits.length, '0');

function state({ count, isFull }: OpcodeCell): 'free' | 'full' | 'shared' {
  return count === 0 ? 'free' : isFull ? 'full' : 'shared';
}

/** Each width with all its namespaces, then each table alone where a width has several. */
function scopes(tables: DecoderTable[]): [label: string, query: OpcodeMapQuery][] {
  return [...new Set(tables.map(({ width }) => width))].flatMap((width) => {
    const alike = tables.filter((table) => table.width === width);
    const alone = alike.map(({ namespace, mode }): [string, OpcodeMapQuery] => [
      [`${width} bits`, namespace || 'no namespace', mode].filter(Boolean).join(', '),
      { width, namespace, mode },
    ]);
    return [[`${width} bits`, { width }], ...(alike.length > 1 ? alone : [])];
  });
}

function Ruler({ map, onChange }: { map: Drawn; onChange: (query: OpcodeMapQuery) => void }) {
  const press = (bit: number, at: number) => {
    const others = map.bits.filter((it) => it !== bit);
    const bits = others.length < map.bits.length ? others : [...others, bit].sort((a, b) => b - a);
    if (bits.length > 0)
      onChange({ bits, fixed: `${map.fixed.slice(0, at)}-${map.fixed.slice(at + 1)}` });
  };
  return (
    <div class="machine-ruler" role="group" aria-label="Bits of the map">
      {Array.from(map.fixed, (digit, at) => {
        const bit = map.width - 1 - at;
        return (
          <button
            type="button"
            aria-label={digit === '-' ? `Bit ${bit}` : `Bit ${bit}, held at ${digit}`}
            aria-pressed={map.bits.includes(bit)}
            onClick={() => press(bit, at)}
          >
            <small>{bit}</small>
            <span>{digit === '-' ? '·' : digit}</span>
          </button>
        );
      })}
    </div>
  );
}

function Cell(props: { cell: OpcodeCell; onEnter: () => void }) {
  const { pattern, count, records, free, isFull } = props.cell;
  return (
    <section class="machine-cell" aria-label="Chosen cell">
      <p>
        <code>{pattern}</code>{' '}
        {count === 0
          ? 'is free.'
          : `has ${counted(count, 'instruction')}${isFull ? ', and is full' : ''}.`}
      </p>
      {count > 0 && free && (
        <p>
          <code>{free}</code> is free.
        </p>
      )}
      <Run part="cell" items={records}>
        {(record) => <CardLink record={record} />}
      </Run>
      {records.length < count && <p class="muted">And {count - records.length} more.</p>}
      {count > 0 && pattern.includes('-') && (
        <button type="button" class="button" onClick={props.onEnter}>
          Look inside
        </button>
      )}
    </section>
  );
}

/** What the user chooses on the way to a map. */
type Step = Pick<OpcodeMapQuery, 'bits' | 'fixed'>;

const isStepIn =
  (width: number) =>
  (step: unknown): step is Step =>
    isObject(step) &&
    isText(step.fixed) &&
    step.fixed.length === width &&
    /^[01-]*$/.test(step.fixed) &&
    (step.bits === undefined ||
      (isListOf(isIndex)(step.bits) && step.bits.every((bit) => bit < width)));

export function OpcodeMap({ results, tables }: ViewProps & { tables: DecoderTable[] }) {
  const choices = scopes(tables);
  const [wanted, setWanted] = useText('instructions.table');
  const [label = '', table] = choices.find(([label]) => label === wanted) ?? choices[0] ?? [];
  const isTrail = isListOf(isStepIn(table?.width ?? 0));
  /** The maps that the user went through, ending with the present one. */
  const [trail = [], setTrail] = useValueOf(label, 'instructions.maps', isTrail);
  const [chosen, setChosen] = useText('instructions.cell');
  const pane = useScroll<HTMLDivElement>('map');
  const { bits, fixed } = trail.at(-1) ?? {};
  const query = { ...table, ...(bits && { bits }), ...(fixed && { fixed }) };
  const { value: map, error } = useQuery(results, 'opcodeMap', query);
  const cell = map?.cells.find(({ pattern }) => pattern === chosen);

  return (
    <div class="machine-map" ref={pane}>
      <div class="machine-controls">
        <select
          aria-label="Decoder table"
          value={label}
          onChange={(event) => {
            setWanted(event.currentTarget.value);
            setTrail(undefined);
          }}
        >
          {choices.map(([label]) => (
            <option value={label}>{label}</option>
          ))}
        </select>
        <button
          type="button"
          class="button"
          disabled={trail.length === 0}
          onClick={() => setTrail(trail.slice(0, -1))}
        >
          Back
        </button>
        {map && (
          <span class="count">
            {map.cells.filter(({ count }) => count === 0).length} of {map.cells.length} free
          </span>
        )}
      </div>
      {error && (
        <Callout tone="warning">
          <span>
            <Prose text={error} />
          </span>
        </Callout>
      )}
      {map && (
        <>
          <p class="muted">
            Pick the bits to draw the map over, then a cell to see who has it. Only instructions of
            this width count.
          </p>
          <Ruler map={map} onChange={(next) => setTrail([...trail, next])} />
          <div class="machine-cells" role="group" aria-label="Opcode map">
            {map.cells.map((cell, value) => (
              <button
                key={cell.pattern}
                type="button"
                data-state={state(cell)}
                aria-pressed={cell.pattern === chosen}
                onClick={() => setChosen(cell.pattern)}
              >
                <span class="mono">{digits(map, value)}</span>
                <small>
                  {cell.count === 0 ? 'free' : cell.records[0]}
                  {cell.count > 1 && ` +${cell.count - 1}`}
                </small>
              </button>
            ))}
          </div>
          {cell && (
            <Cell cell={cell} onEnter={() => setTrail([...trail, { fixed: cell.pattern }])} />
          )}
        </>
      )}
    </div>
  );
}
