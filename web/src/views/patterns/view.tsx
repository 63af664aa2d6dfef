// The Patterns view: the pattern under the cursor with its types, or the patterns that match a DAG.
import {
  Badge,
  Callout,
  counted,
  Empty,
  FilterInput,
  PlaceLink,
  Segmented,
  Toolbar,
} from '../../components/controls';
import { useScroll } from '../../components/scrolls';
import { ProblemDetails } from '../../editor/problem';
import { useCursor, useFollowing } from '../cursor';
import { useQuery } from '../queries';
import { useText } from '../state';
import type { View, ViewProps } from '../view';
import { Candidates, Rivals } from './entries';
import { Trees } from './trees';
import './patterns.css';

function Pattern({ results, reveal, actions }: ViewProps) {
  const cursor = useCursor();
  const names = useQuery(results, 'patternsOnLine', cursor?.path ?? '', cursor?.line ?? 0).value;
  const [record, setRecord] = useText('patterns.selected');
  const [modeName, setModeName] = useText('patterns.mode');
  // Away from any pattern, the last one stays. A link to a rival leads to that one.
  useFollowing(names, record !== '', reveal, (names) => {
    if (names[0] && !names.includes(record)) setRecord(names[0]);
  });
  const { value: page, error } = useQuery(results, 'pattern', record);
  if (error) return <Callout tone="error">{error}</Callout>;
  if (!page) {
    return (
      <Empty title="No selection patterns">
        After <code>include "tdlab/isel.td"</code>, write a <code>Pat</code> or give an instruction
        a <code>Pattern</code>.
      </Empty>
    );
  }
  const { drawing, attempt, problems, faultyDef } = page;
  const modes = (drawing ?? attempt)?.modes ?? [];
  const mode = Math.max(0, modes.indexOf(modeName));
  return (
    <>
      <div class="pattern-head">
        {names && names.length > 1 && names.includes(page.record) ? (
          <select
            aria-label="Patterns made on this line"
            value={page.record}
            onChange={(event) => setRecord(event.currentTarget.value)}
          >
            {names.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        ) : (
          <h2>{page.isAnonymous ? 'Pattern' : page.record}</h2>
        )}
        <PlaceLink place={page.place} reveal={reveal} />
        {drawing && drawing.alternatives > 1 && (
          <Badge>{counted(drawing.alternatives, 'alternative')}</Badge>
        )}
        {modes.length > 1 && (
          <Segmented
            label="Hardware mode"
            options={modes.map((name) => ({ value: name, label: name }))}
            value={modes[mode] ?? ''}
            onChange={setModeName}
          />
        )}
      </div>
      {faultyDef && (
        <Callout tone="error">
          <span>
            This pattern cannot be typed until <code>{faultyDef}</code> is mended.
          </span>
        </Callout>
      )}
      {problems.length > 0 && (
        <div class="pattern-problems" role="group" aria-label="Findings">
          {problems.map((problem) => (
            <ProblemDetails problem={{ ...problem, record: undefined }} actions={actions} />
          ))}
        </div>
      )}
      {attempt && (
        <Trees record={page.record} drawing={attempt} isUnfinished {...{ mode, reveal }} />
      )}
      {drawing && <Trees record={page.record} {...{ drawing, mode, reveal }} />}
      {drawing?.result && <Rivals record={page.record} {...{ results, mode, reveal }} />}
      {drawing && !drawing.result && (
        <Callout>
          Results and rivals are shown once a <code>Target</code> has an <code>InstructionSet</code>{' '}
          and there is a register class.
        </Callout>
      )}
    </>
  );
}

function Patterns(props: ViewProps) {
  const [dag, setDag] = useText('patterns.dag');
  const pane = useScroll<HTMLDivElement>('pattern');
  const isMatching = dag.trim() !== '';
  return (
    <>
      <Toolbar>
        <FilterInput
          label="Find the patterns that match a DAG"
          placeholder="Match a DAG: (add i32:$a, (shl i32:$b, 2))"
          value={dag}
          onChange={setDag}
        />
      </Toolbar>
      {isMatching && <Candidates dag={dag} results={props.results} reveal={props.reveal} />}
      <div class="pattern" ref={pane} hidden={isMatching}>
        <Pattern {...props} />
      </div>
    </>
  );
}

export default { Component: Patterns } satisfies View;
