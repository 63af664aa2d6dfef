// A list of named things with its filter, beside the chosen one in full; above it when narrow.
import type { ComponentChildren } from 'preact';
import { Empty, FilterInput, Segmented, Toolbar } from '../components/controls';
import { Icon } from '../components/icon';
import { useScroll } from '../components/scrolls';
import { VirtualList, type Rows } from '../components/virtual-list';
import './list-pane.css';

type Severity = 'error' | 'warning' | 'note';

/** What a row of the list shows. */
interface Entry {
  name: string;
  /** Its tooltip, if that is not its name. */
  title?: string;
  /** The worst of its problems. */
  severity?: Severity;
  /** A count or a word, after the name. */
  note?: string | number;
}

interface Props<T> {
  /** Names the list. */
  label: string;
  filter: { label: string; value: string; onChange: (value: string) => void };
  /** How many there are without the filter, in words. */
  count: string;
  /** What to say when the filter lets nothing through. */
  noMatch: string;
  rows: Rows<T>;
  entry: (row: T) => Entry;
  /** The chosen row: a key that `keyOf` gives, its place in `rows`, and a name for its pane. */
  chosen: { key: string; position: number | undefined; label?: string } | undefined;
  keyOf: (row: T) => string;
  onSelect: (row: T) => void;
  /** Something else that the toolbar can switch to, with the two labels of that switch. */
  other?: {
    labels: [list: string, other: string];
    content: ComponentChildren;
    isShown: boolean;
    onSwitch: (isShown: boolean) => void;
  };
  /** Shown under the toolbar. */
  notice?: ComponentChildren;
  /** The chosen one in full. Its pane scrolls, and is a container for `@container`. */
  children: ComponentChildren;
}

const ROW_HEIGHT = 26;

export function SeverityMark({ severity }: { severity: Severity | undefined }) {
  if (!severity) return null;
  return (
    <span class={`severity-mark tone-${severity}`} role="img" aria-label={severity}>
      <Icon name={severity} />
    </span>
  );
}

function Row({ name, title = name, severity, note }: Entry) {
  return (
    <div class="list-pane-row" title={title}>
      <span class="grow">{name}</span>
      <SeverityMark severity={severity} />
      {note !== undefined && <span class="count">{note}</span>}
    </div>
  );
}

export function ListPane<T>(props: Props<T>) {
  const { label, rows, chosen, keyOf, other } = props;
  const detail = useScroll<HTMLElement>(`card ${chosen?.key ?? ''}`);
  const mode = other?.isShown ? 'other' : 'list';
  const isEmpty = rows.total === 0;

  return (
    <>
      <Toolbar>
        {other && (
          <Segmented
            label="What to show"
            options={[
              { value: 'list', label: other.labels[0] },
              { value: 'other', label: other.labels[1] },
            ]}
            value={mode}
            onChange={(mode) => other.onSwitch(mode === 'other')}
          />
        )}
        {mode === 'list' ? (
          <FilterInput {...props.filter} placeholder="Filter by name" />
        ) : (
          <span class="grow" />
        )}
        <span class="count">{props.count}</span>
      </Toolbar>
      {props.notice}
      <div class="list-pane" hidden={mode !== 'list'}>
        {isEmpty && <Empty title={props.noMatch} />}
        <nav class="list-pane-list" aria-label={label} hidden={isEmpty}>
          <VirtualList
            label={label}
            rows={rows}
            rowHeight={ROW_HEIGHT}
            scrollTo={chosen?.position}
            isSelected={(row) => keyOf(row) === chosen?.key}
            onSelect={props.onSelect}
          >
            {(row) => <Row {...props.entry(row)} />}
          </VirtualList>
        </nav>
        {chosen && !isEmpty && (
          <section
            key={chosen.key}
            ref={detail}
            class="list-pane-detail"
            aria-label={chosen.label ?? chosen.key}
            tabIndex={0}
          >
            {props.children}
          </section>
        )}
      </div>
      {mode === 'other' && other?.content}
    </>
  );
}
