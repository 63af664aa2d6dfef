// The page of one record or one field, with the way back to the list.
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Empty, PlaceLink } from '../../../components/controls';
import { Icon } from '../../../components/icon';
import { useScroll } from '../../../components/scrolls';
import { useQuery } from '../../queries';
import type { ViewProps } from '../../view';
import { FieldStory } from './field';
import { Link, selectionOf } from '../text/links';
import { RecordStory } from './origin';
import { Sentence } from '../text/sentence';
import './page.css';

interface Props extends ViewProps {
  selected: string;
  /** Whether the user came here by a link in the view, which is gone now. */
  takesFocus: boolean;
  onBack: () => void;
  onClose: () => void;
}

export function Page(props: Props) {
  const { results, reveal, setOption, selected, takesFocus, onBack, onClose } = props;
  const { value: answer, error } = useQuery(results, 'why', selected);
  // A field's page stays while a long evaluation is on its way back to the record.
  const last = useRef(answer);
  if (answer || results.finished || !last.current?.field) last.current = answer;
  const why = last.current;
  const record = why ? selectionOf(why.kind, why.record.name) : '';
  const shown = why?.field ? `${record}.${why.field.name}` : record;
  const body = useScroll<HTMLDivElement>(`page ${shown}`);
  useLayoutEffect(() => {
    if (takesFocus) body.current?.focus({ preventScroll: true });
  }, [shown]);

  const list = (filter: string, columns: string) => {
    const options = { filter, columns, kind: 'def', scope: 'all' };
    for (const [key, value] of Object.entries(options)) setOption(`records.${key}`, value);
    onClose();
  };

  return (
    <div class="why" onKeyDown={(event) => event.key === 'Escape' && onClose()}>
      <nav class="why-bar" aria-label="Selected record">
        <button type="button" class="icon-button" aria-label="Back" title="Back" onClick={onBack}>
          <Icon name="chevron" />
        </button>
        <button type="button" class="record-link muted" onClick={onClose}>
          All records
        </button>
        <span class="muted">/</span>
        <h2 class="mono">
          {why && <span class="syntax-keyword">{why.kind} </span>}
          {why?.field ? (
            <>
              <Link to={record}>{why.record.name}</Link>.{why.field.name}
            </>
          ) : (
            (why?.record.name ?? selected)
          )}
        </h2>
        <PlaceLink place={why?.record.defm ?? why?.record.place} reveal={reveal} />
      </nav>
      <div class="why-body" ref={body} role="group" aria-label="Explanation" tabIndex={0}>
        {why?.field && <FieldStory key={shown} field={why.field} {...{ record, reveal }} />}
        {why?.origin && (
          <RecordStory key={shown} origin={why.origin} {...props} {...{ why, list }} />
        )}
        {error && !why && (
          <Empty title={results.finished ? 'Nothing to explain' : 'Evaluating…'}>
            {results.finished && <Sentence text={error} />}
          </Empty>
        )}
      </div>
    </div>
  );
}
