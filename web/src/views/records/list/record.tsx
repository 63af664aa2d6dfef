// One record in the list: its heading and, when open, its classes and fields.
import type { RecordField, RecordKind, RecordRow } from '#wasm';
import { counted, PlaceLink } from '../../../components/controls';
import { CopyButton } from '../../../components/export-buttons';
import { Icon } from '../../../components/icon';
import { useQuery } from '../../queries';
import type { ViewProps } from '../../view';
import { Link, selectionOf, Value } from '../text/links';

interface Props extends Pick<ViewProps, 'results'> {
  kind: RecordKind;
  row: RecordRow;
  /** Whether to leave out the fields that the record only inherits. */
  onlyOwn: boolean;
}

const FIELDS = 'records.fields';

export const wantsOnlyOwn = (options: ViewProps['options']) => options[FIELDS] === 'own';

export function OwnFieldsSwitch({ options, setOption }: Pick<ViewProps, 'options' | 'setOption'>) {
  return (
    <label
      class="own-fields"
      title="Those that a record sets in its body, by a let around it, or by an argument to a parent"
    >
      <input
        type="checkbox"
        checked={wantsOnlyOwn(options)}
        onChange={({ currentTarget }) => setOption(FIELDS, currentTarget.checked ? 'own' : '')}
      />
      Only fields set here
    </label>
  );
}

/** A template argument has no `record`, and nothing to explain. */
function Field({ field, record }: { field: RecordField; record?: string }) {
  const { name, type, pieces } = field;
  return (
    <div class="record-field">
      <span class="syntax-type">{type}</span>{' '}
      <span>
        {record === undefined ? (
          name
        ) : (
          <Link to={`${record}.${name}`} title="Why does it have this value?">
            {name}
          </Link>
        )}
      </span>{' '}
      <span>
        <span class="muted">= </span>
        <Value pieces={pieces} />
      </span>
    </div>
  );
}

export function RecordBody({ results, kind, row, onlyOwn }: Props) {
  const request = onlyOwn ? 'recordOwnDetails' : 'recordDetails';
  const { value: details, error } = useQuery(results, request, kind, row.id);
  if (!details) return error ? <p class="record-body muted">{error}</p> : null;
  const { superclasses, parameters, fields, omitted } = details;
  return (
    <div class="record-body">
      {superclasses.length > row.parents.length && (
        <p class="record-classes">
          {'// '}
          {superclasses.map(({ name }) => (
            <>
              <Link to={selectionOf('class', name)}>{name}</Link>{' '}
            </>
          ))}
        </p>
      )}
      <div class="record-fields">
        {parameters.map((field) => (
          <Field key={field.name} field={field} />
        ))}
        {fields.map((field) => (
          <Field key={field.name} field={field} record={selectionOf(kind, row.name)} />
        ))}
      </div>
      {omitted > 0 && (
        <p class="record-rest">
          {onlyOwn
            ? `${counted(omitted, 'field')} not set here`
            : `and ${counted(omitted, 'more field')}; Copy gives them all`}
        </p>
      )}
    </div>
  );
}

export function RecordCard(
  props: Props & Pick<ViewProps, 'reveal'> & { open: boolean; onToggle: () => void },
) {
  const { results, reveal, kind, row, onlyOwn, open, onToggle } = props;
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
            <Link to={selectionOf(kind, row.name)} title="How did it come to be?">
              {row.name}
            </Link>
          </b>
          {row.parents.map(({ name }, index) => (
            <span class="muted">
              {index === 0 ? ' : ' : ', '}
              <Link to={selectionOf('class', name)}>{name}</Link>
            </span>
          ))}
        </span>
        {open && <CopyButton text={() => results.query('recordText', kind, row.id)} />}
        <PlaceLink place={row.defm ?? row.place} reveal={reveal} />
      </div>
      {open && <RecordBody {...{ results, kind, row, onlyOwn }} />}
    </div>
  );
}
