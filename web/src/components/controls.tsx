// The small pieces that views are made of.
import type { ComponentChildren } from 'preact';
import type { Place } from '#wasm';
import { Icon, type IconName } from './icon';
import './controls.css';

type Tone = 'neutral' | 'accent' | 'good' | 'warning' | 'error';

/** The strip of controls at the top of a view. It wraps when narrow. */
export function Toolbar({ children }: { children: ComponentChildren }) {
  return <div class="toolbar">{children}</div>;
}

export function FilterInput(props: {
  label: string;
  placeholder?: string;
  value: string;
  onChange: (value: string) => void;
}) {
  return (
    <label class="filter">
      <Icon name="search" />
      <input
        type="search"
        aria-label={props.label}
        placeholder={props.placeholder ?? props.label}
        value={props.value}
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </label>
  );
}

/** A choice of one among a few, each with an optional count. */
export function Segmented<T extends string>(props: {
  label: string;
  options: readonly { value: T; label: string; count?: number }[];
  value: T;
  onChange: (value: T) => void;
}) {
  return (
    <div class="segmented" role="group" aria-label={props.label}>
      {props.options.map(({ value, label, count }) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value)}
        >
          {label}
          {count !== undefined && <span class="count"> {count.toLocaleString('en')}</span>}
        </button>
      ))}
    </div>
  );
}

export function Badge(props: { tone?: Tone; title?: string; children: ComponentChildren }) {
  return (
    <span class={`badge tone-${props.tone ?? 'neutral'}`} title={props.title}>
      {props.children}
    </span>
  );
}

/** A line across a view that says something about all of it. */
export function Callout(props: { tone?: Tone; children: ComponentChildren }) {
  return (
    <div class={`callout tone-${props.tone ?? 'neutral'}`} role="status">
      {props.children}
    </div>
  );
}

/** Fills a view that has nothing to show, and says what would change that. */
export function Empty(props: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <p class="empty-title">{props.title}</p>
      {props.children && <div>{props.children}</div>}
    </div>
  );
}

export function IconButton(props: { icon: IconName; label: string; onClick: () => void }) {
  const { icon, label, onClick } = props;
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

/** Jumps to the source. Reads `file.td:12` unless it is given children. */
export function PlaceLink(props: {
  place: Place | undefined;
  reveal: (place: Place) => void;
  children?: ComponentChildren;
}) {
  const { place, reveal, children } = props;
  if (!place) return <>{children}</>;
  const line = place.start.line + 1;
  return (
    <button
      type="button"
      class={children ? 'place-link' : 'place-link place'}
      title={`Go to ${place.path}:${line}`}
      onClick={() => reveal(place)}
    >
      {children ?? `${place.path.slice(place.path.lastIndexOf('/') + 1)}:${line}`}
    </button>
  );
}

/** "1 def", "32,542 defs". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}
