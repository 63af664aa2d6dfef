// The three ways on from a card: to another card, to the source, and to why a field has its value.
import { createContext, type ComponentChildren } from 'preact';
import { useContext } from 'preact/hooks';
import type { Place } from '#wasm';
import { PlaceLink } from '../../components/controls';
import { selectionOfDef } from '../../engine/query';
import { useOpen } from '../state';

interface Ways {
  open: (record: string) => void;
  reveal: (place: Place) => void;
  /** Takes `Record` or `Record.Field`. Absent where there is no Records view. */
  explain: ((selection: string) => void) | undefined;
}

export const Links = createContext<Ways>({
  open: () => undefined,
  reveal: () => undefined,
  explain: undefined,
});

export function CardLink({ record, children }: { record: string; children?: ComponentChildren }) {
  const { open } = useContext(Links);
  return (
    <button type="button" class="machine-link mono" onClick={() => open(record)}>
      {children ?? record}
    </button>
  );
}

export function Source(props: { place: Place | undefined; children?: ComponentChildren }) {
  return <PlaceLink {...props} reveal={useContext(Links).reveal} />;
}

export function Why({ record, field }: { record: string; field?: string }) {
  const { explain } = useContext(Links);
  if (!explain) return null;
  const selection = field ? `${record}.${field}` : selectionOfDef(record);
  return (
    <button
      type="button"
      class="machine-why"
      aria-label={`Why ${selection}`}
      title={`Why ${selection} is as it is`}
      onClick={() => explain(selection)}
    >
      why
    </button>
  );
}

/** Of a long run, this many are shown until the rest are asked for. */
const FIRST_FEW = 24;

/** A run of short items that wraps. `part` names it among the view's. */
export function Run<T>(props: {
  part: string;
  items: T[];
  children: (item: T) => ComponentChildren;
}) {
  const [isWhole, setWhole] = useOpen(props.part);
  const shown = isWhole ? props.items : props.items.slice(0, FIRST_FEW);
  return (
    <div class="machine-run">
      {shown.map((item, at) => (
        <span key={at}>{props.children(item)}</span>
      ))}
      {shown.length < props.items.length && (
        <button type="button" class="machine-link" onClick={() => setWhole(true)}>
          and {props.items.length - shown.length} more
        </button>
      )}
    </div>
  );
}
