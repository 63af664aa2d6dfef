// One record in the list: its heading and, when open, its classes and fields.
import type { RecordField, RecordKind, RecordRow } from '#wasm';
import { Code } from '../../components/code';
import { counted, PlaceLink } from '../../components/controls';
import { CopyButton } from '../../components/export-buttons';
import { Icon } from '../../components/icon';
import { useQuery } from '../queries';
import type { ViewProps } from '../view';

type Props = Pick<ViewProps, 'results' | 'reveal'> & { kind: RecordKind; row: RecordRow };

function Fields({ fields, reveal }: { fields: RecordField[]; reveal: ViewProps['reveal'] }) {
  return fields.map((field) => (
    <div key={field.name} class="record-field">
      <span class="syntax-type">{field.type}</span>{' '}
      <span>
        <PlaceLink place={field.place} reveal={reveal}>
          {field.name}
        </PlaceLink>
      </span>{' '}
      <span>
        <span class="muted">= </span>
        <Code text={field.value} />
      </span>
    </div>
  ));
}

function Body({ results, reveal, kind, row }: Props) {
  const { value: details, error } = useQuery(results, 'recordDetails', kind, row.id);
  if (!details) return error ? <p class="record-body muted">{error}</p> : null;
  const { superclasses, parameters, fields, omitted } = details;
  return (
    <div class="record-body">
      {superclasses.length > row.parents.length && (
        <p class="record-classes">
          {'// '}
          {superclasses.map(({ name, place }) => (
            <>
              <PlaceLink place={place} reveal={reveal}>
                {name}
              </PlaceLink>{' '}
            </>
          ))}
        </p>
      )}
      <div class="record-fields">
        <Fields fields={[...parameters, ...fields]} reveal={reveal} />
      </div>
      {omitted > 0 && (
        <p class="muted">and {counted(omitted, 'more field')}; Copy gives them all</p>
      )}
    </div>
  );
}

export function RecordCard(props: Props & { open: boolean; onToggle: () => void }) {
  const { results, reveal, kind, row, open, onToggle } = props;
  return (
    <div class="record" data-record={row.name}>
      <div class="record-head">
        <button
          type="button"
          aria-expanded={open}
          aria-label={`Fields of ${row.name}`}
          onClick={onToggle}
        >
          <Icon name="chevron" />
        </button>
        <span class="record-title">
          <span class="syntax-keyword">{kind} </span>
          <b>
            <PlaceLink place={row.place} reveal={reveal}>
              {row.name}
            </PlaceLink>
          </b>
          {row.parents.map(({ name, place }, index) => (
            <span class="muted">
              {index === 0 ? ' : ' : ', '}
              <PlaceLink place={place} reveal={reveal}>
                {name}
              </PlaceLink>
            </span>
          ))}
        </span>
        {open && <CopyButton text={() => results.query('recordText', kind, row.id)} />}
        <PlaceLink place={row.defm ?? row.place} reveal={reveal} />
      </div>
      {open && <Body {...props} />}
    </div>
  );
}
