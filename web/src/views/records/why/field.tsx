// Why a field has its value: the value, a picture of it, and each assignment in order.
import { useRef } from 'preact/hooks';
import type { WhyField, WhyRead, WhyStep } from '#wasm';
import { Prose } from '../../../components/code';
import { Badge, PlaceLink } from '../../../components/controls';
import { isIndex, useValueOf } from '../../state';
import type { ViewProps } from '../../view';
import { DagTree } from '../pictures/dag-tree';
import { Encoding } from '../pictures/encoding';
import { Link, selectionOf, Value } from '../text/links';
import { Facts, Input, Statement } from './statement';

/** `record` is the selection of the field's record. */
type Props = Pick<ViewProps, 'reveal'> & { record: string };

const TONES = { holds: 'good', partly: 'warning', overridden: 'neutral' } as const;

function Read({ read, record }: { read: WhyRead; record: string }) {
  const owner = selectionOf(read.kind, read.record);
  const selection = `${owner}.${read.field}`;
  return (
    <span class="mono">
      <span class="record-value">
        <Link to={selection}>{owner === record ? read.field : selection}</Link>
      </span>{' '}
      <span class="muted">=</span> <Value pieces={read.value} />
    </span>
  );
}

function Step({ step, record, reveal }: Props & { step: WhyStep }) {
  const { inputs, value, failure, fate, verdict, classes, reads } = step;
  const gives = failure ? (
    <span class="muted">
      no value: <Prose text={failure} />
    </span>
  ) : (
    <span class="why-given mono">
      <Value pieces={value} />
    </span>
  );
  const through = classes.map(({ name, place }, index) => (
    <span class="mono muted">
      {index > 0 && ' › '}
      <PlaceLink place={place} reveal={reveal}>
        {name}
      </PlaceLink>
    </span>
  ));
  return (
    <>
      <Statement
        statement={step}
        reveal={reveal}
        badge={<Badge tone={TONES[fate]}>{verdict}</Badge>}
      />
      <dl class="why-facts">
        <Facts label="gives" lines={[gives]} />
        <Facts
          label="with"
          lines={inputs.map((fact, index) => (
            <Input {...{ fact, reveal }} above={inputs[index - 1]?.value ?? value} />
          ))}
        />
        <Facts
          label="reads"
          lines={reads.map((read) => (
            <Read {...{ read, record }} />
          ))}
        />
        <Facts label="through" lines={classes.length > 1 ? [through] : []} />
      </dl>
    </>
  );
}

export function FieldStory({ field, record, reveal }: Props & { field: WhyField }) {
  const { name, type, value, steps, cut, ranges, tree } = field;
  const [chosen, setChosen] = useValueOf(`${record}.${name}`, 'records.step', isIndex);
  const list = useRef<HTMLOListElement>(null);
  const choose = (step: number) => {
    setChosen(step);
    list.current?.children[step]?.scrollIntoView({ block: 'nearest' });
  };
  return (
    <>
      <section>
        <p class="why-result mono">
          <span class="syntax-type">{type}</span> {name} <span class="muted">=</span>{' '}
          <Value pieces={value} />
        </p>
        {ranges.length > 0 && <Encoding {...{ ranges, chosen }} onChoose={choose} />}
        {tree.length > 0 && <DagTree lines={tree} />}
      </section>
      <section>
        <h3>{cut ? `The last ${steps.length} assignments` : 'Assignments, in order'}</h3>
        {steps.length === 0 && <p class="muted">No statement declares or sets it.</p>}
        <ol class="why-steps" ref={list}>
          {steps.map((step, index) => (
            <li data-fate={step.fate} aria-current={index === chosen}>
              <Step {...{ step, record, reveal }} />
            </li>
          ))}
        </ol>
      </section>
    </>
  );
}
