// Draws a cause, and one of the changes under it.
import type { DiffRow } from '#wasm';
import { Code } from '../../components/code';
import { Badge, counted, PlaceLink } from '../../components/controls';
import { Icon } from '../../components/icon';
import type { ViewProps } from '../view';

type Props<Kind> = { row: DiffRow & { kind: Kind } } & Pick<ViewProps, 'reveal'>;

export function CauseRow({ row, reveal, onToggle }: Props<'cause'> & { onToggle: () => void }) {
  const { label, excerpt, place, isOld, count, isOpen } = row;
  return (
    <div class="diff-cause">
      <button type="button" aria-expanded={isOpen} onClick={onToggle}>
        <Icon name="chevron" />
        <Badge tone="accent">{label}</Badge>
        <span class="count">
          {counted(count, excerpt || label.endsWith('classes') ? 'change' : 'def')}
        </span>
      </button>
      {place && isOld ? (
        <span class="place" title={`${place.path}, as it is in the baseline`}>
          was {place.path.slice(place.path.lastIndexOf('/') + 1)}:{place.start.line + 1}
        </span>
      ) : (
        <PlaceLink place={place} reveal={reveal} />
      )}
      {excerpt && <Code text={excerpt} />}
    </div>
  );
}

export function ChangeRow(props: Props<'change'> & { explain?: (selection: string) => void }) {
  const { row, reveal, explain } = props;
  const record = row.isClass ? `class ${row.record}` : row.record;
  const { place, why, old, new: fresh, gained, lost } = row;
  const field = row.field && row.field + row.part;
  const isReplaced = old !== undefined && fresh !== undefined;
  // A record's parents; those of a class follow its template arguments.
  const heading = old ?? fresh;
  const [sign, verb] = isReplaced
    ? ['~', 'changed']
    : old === undefined
      ? ['+', 'added']
      : ['−', 'removed'];
  return (
    <div class={`diff-change diff-${verb}`}>
      <span role="img" aria-label={verb}>
        {sign}
      </span>
      <span>
        <PlaceLink place={place} reveal={reveal}>
          <b>{record}</b>
        </PlaceLink>
        {field && '.'}
        {why && explain ? (
          <button
            type="button"
            class="diff-why"
            title="Why does it have this value?"
            onClick={() => explain(why)}
          >
            {field}
          </button>
        ) : (
          field
        )}
        {!field && isReplaced && !record.startsWith('class ') ? ' classes ' : ' '}
        {gained.length + lost.length > 0 ? (
          <>
            {lost.map((element) => [<del>−{element}</del>, ' '])}
            {gained.map((element) => [<ins>+{element}</ins>, ' '])}
          </>
        ) : field || isReplaced ? (
          <>
            {old !== undefined && <del>{old}</del>}
            {isReplaced && ' → '}
            {fresh !== undefined && <ins>{fresh}</ins>}
          </>
        ) : (
          heading && <span class="muted">{heading.startsWith('<') ? heading : `: ${heading}`}</span>
        )}
      </span>
    </div>
  );
}
