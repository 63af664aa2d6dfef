// The Instructions view: a card for each instruction, register and register class, and the opcode map.
import { Callout, counted, Empty } from '../../components/controls';
import { useCursor, useFollowing } from '../cursor';
import { ListPane } from '../list-pane';
import { useQuery, useRows } from '../queries';
import { useText } from '../state';
import { useExplain } from '../trail';
import type { View, ViewProps } from '../view';
import { Findings, severityOf } from './findings';
import { InstructionCard } from './instruction';
import { Links } from './links';
import { OpcodeMap } from './map';
import { ClassCard, RegisterCard } from './register';
import { Translator } from './translator';
import './instructions.css';

const NOTES = { instruction: undefined, register: 'register', registerClass: 'class' };

function Card({ record, ...view }: ViewProps & { record: string }) {
  const { value: card, error } = useQuery(view.results, 'show', record);
  return (
    <article class="detail-card machine-card">
      {error && (
        <>
          <h2 class="mono">{record}</h2>
          <p>It can be shown once this is mended: {error}</p>
        </>
      )}
      {card?.kind === 'instruction' && <InstructionCard card={card} {...view} />}
      {card?.kind === 'register' && <RegisterCard card={card} />}
      {card?.kind === 'registerClass' && <ClassCard card={card} />}
      {card && card.kind !== 'instruction' && <Findings record={record} {...view} />}
    </article>
  );
}

function Browser({ total, ...view }: ViewProps & { total: number }) {
  const { results, showView } = view;
  const [filter, setFilter] = useText('instructions.filter');
  const [wanted, setWanted] = useText('instructions.selected');
  const [map, setMap] = useText('instructions.map');
  const rows = useRows(results, 'machineRows', filter);
  const chosen = useQuery(results, 'machineChosen', wanted, filter).value;
  const tables = useQuery(results, 'decoderTables').value ?? [];
  const hasEncodings = tables.length > 0;

  const open = (record: string) => {
    setFilter('');
    setWanted(record);
    setMap('');
  };
  const explain = useExplain(showView);

  const cursor = useCursor();
  const made = useQuery(results, 'machineMadeAt', cursor?.path ?? '', cursor?.line ?? 0).value;
  const reveal = useFollowing(made, !!(wanted || filter), view.reveal, (made, wasRevealed) => {
    const [first] = made.records;
    const isShown = chosen !== undefined && made.records.includes(chosen.record);
    if (wasRevealed || first === undefined || isShown) return;
    setFilter('');
    setWanted(first);
  });

  return (
    <Links.Provider value={{ open, reveal, explain }}>
      <ListPane
        label="Instructions and registers"
        filter={{
          label: 'Filter instructions and registers',
          value: filter,
          onChange: setFilter,
        }}
        count={counted(total, 'definition')}
        noMatch="Nothing matches"
        rows={rows}
        keyOf={({ record }) => record}
        entry={({ record, kind }) => ({
          name: record,
          note: NOTES[kind],
          severity: severityOf(results, record),
        })}
        chosen={chosen && { key: chosen.record, position: chosen.position }}
        onSelect={({ record }) => setWanted(record)}
        notice={hasEncodings && <Translator {...view} />}
        other={
          hasEncodings
            ? {
                labels: ['Cards', 'Opcode map'],
                content: <OpcodeMap {...view} tables={tables} />,
                isShown: map !== '',
                onSwitch: (isShown) => setMap(isShown ? 'shown' : ''),
              }
            : undefined
        }
      >
        {chosen && <Card record={chosen.record} {...view} />}
      </ListPane>
    </Links.Provider>
  );
}

function Instructions(view: ViewProps) {
  const { value: all, error } = useQuery(view.results, 'machineRows', 0, 0, '');

  if (error) return <Callout tone="error">{error}</Callout>;
  if (!all) return null;
  if (all.total === 0) {
    return (
      <Empty title="No instructions or registers">
        Add <code>include "tdlab/machine.td"</code> and a def of class <code>Instruction</code>,
        open “A small machine” from the gallery, or drop in your target’s files.
      </Empty>
    );
  }
  return <Browser {...view} total={all.total} />;
}

export default { Component: Instructions } satisfies View;
