// How a record came to be: its name, its statements, its ancestors, its referrers and its fields.
import type { Why, WhyFact, WhyOrigin, WhyStatement } from '#wasm';
import { Prose } from '../../../components/code';
import { counted, PlaceLink } from '../../../components/controls';
import { Icon } from '../../../components/icon';
import { quoted } from '../../../engine/query';
import { Details } from '../../state';
import type { ViewProps } from '../../view';
import { Ancestry } from '../pictures/ancestry';
import { Link } from '../text/links';
import { OwnFieldsSwitch, RecordBody, wantsOnlyOwn } from '../list/record';
import { Facts, Input, Statement } from './statement';

type Reveal = Pick<ViewProps, 'reveal'>;

interface Props extends Reveal, Pick<ViewProps, 'results' | 'options' | 'setOption'> {
  why: Why;
  origin: WhyOrigin;
  /** Goes to the list, with this filter and these columns. */
  list: (filter: string, columns: string) => void;
}

function Name({ pieces, reveal }: Reveal & { pieces: WhyFact[] }) {
  return (
    <ol class="why-name">
      {pieces.map(({ name, value, source, place }) => (
        <li>
          <b class="mono">{value}</b>
          <span class="muted">
            <Prose text={name ? `\`${name}\`, ${source}` : source} />
          </span>
          <PlaceLink place={place} reveal={reveal} />
        </li>
      ))}
    </ol>
  );
}

/** More arguments than this start folded. */
const FEW = 4;

function Arguments({ inputs, part, reveal }: Reveal & { inputs: WhyFact[]; part: string }) {
  if (inputs.length === 0) return null;
  const list = (
    <dl class="why-facts">
      <Facts
        label="with"
        lines={inputs.map((fact) => (
          <Input {...{ fact, reveal }} />
        ))}
      />
    </dl>
  );
  if (inputs.length <= FEW) return list;
  return (
    <Details part={part}>
      <summary>{counted(inputs.length, 'argument')}</summary>
      {list}
    </Details>
  );
}

function Statements(props: Reveal & { statements: WhyStatement[]; part: string }) {
  const { statements, part, reveal } = props;
  return (
    <ol class="why-steps why-statements">
      {statements.map((statement, at) => (
        <li>
          <Statement {...{ statement, reveal }} />
          <Arguments inputs={statement.inputs} part={`${part} ${at}`} reveal={reveal} />
        </li>
      ))}
    </ol>
  );
}

function Referrers({ origin: { referrers, referred }, why, list }: Props) {
  if (referred === 0) return <p class="muted">No def refers to it.</p>;
  return (
    <>
      <ul class="why-referrers mono record-value">
        {referrers.map(({ record: name, written, field }) => (
          <li>
            <Link to={`${name}.${field}`}>
              {written ?? name}.{field}
            </Link>
          </li>
        ))}
      </ul>
      <button
        type="button"
        class="link"
        onClick={() => list(`uses:${quoted(why.record.name)}`, '')}
      >
        List {counted(referred, 'def')}
      </button>
    </>
  );
}

export function RecordStory(props: Props) {
  const { why, origin, results, reveal, list } = props;
  const { name, statements, parents, ancestry } = origin;
  const members = `class:${quoted(why.record.name)}`;
  return (
    <>
      {name.length > 0 && (
        <section>
          <h3>Its name is pasted from</h3>
          <Name pieces={name} reveal={reveal} />
        </section>
      )}
      <section>
        <h3>Made by</h3>
        <Statements {...{ statements, reveal }} part={`statement of ${why.record.name}`} />
      </section>
      {parents.length > 0 && (
        <section>
          <h3>Inheritance</h3>
          <Ancestry nodes={ancestry} />
          <Statements statements={parents} part={`parent of ${why.record.name}`} reveal={reveal} />
        </section>
      )}
      {why.kind === 'def' ? (
        <section>
          <h3>Referred to by</h3>
          <Referrers {...props} />
        </section>
      ) : (
        <section class="why-actions">
          <button type="button" class="button" onClick={() => list(members, '')}>
            <Icon name="search" /> List its defs
          </button>
          <button type="button" class="button" onClick={() => list(members, '*')}>
            <Icon name="gallery" /> Show its defs as a table
          </button>
        </section>
      )}
      <section class="why-fields">
        <h3>Fields</h3>
        <OwnFieldsSwitch {...props} />
        <RecordBody
          results={results}
          kind={why.kind}
          row={why.record}
          onlyOwn={wantsOnlyOwn(props.options)}
        />
      </section>
    </>
  );
}
