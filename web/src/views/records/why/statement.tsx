// A piece of source in an explanation, with the facts about it in a list of labelled lines.
import type { ComponentChildren } from 'preact';
import type { Shown, WhyFact, WhyStatement } from '#wasm';
import { Code, Prose } from '../../../components/code';
import { PlaceLink } from '../../../components/controls';
import type { ViewProps } from '../../view';
import { Value, writtenText } from '../text/links';
import { Sentence } from '../text/sentence';

type Reveal = Pick<ViewProps, 'reveal'>;

/** A label with its lines, or nothing if there are none. */
export function Facts({ label, lines }: { label: string; lines: ComponentChildren[] }) {
  if (lines.length === 0) return null;
  return (
    <>
      <dt>{label}</dt>
      {lines.map((line) => (
        <dd>{line}</dd>
      ))}
    </>
  );
}

/** A value longer than this is not repeated where it is only handed on. */
const LONGEST_REPEATED = 40;

/** `above` is the value on the line before. */
export function Input({ fact, above, reveal }: Reveal & { fact: WhyFact; above?: Shown }) {
  const text = writtenText(fact.value);
  const isRepeat = text.length > LONGEST_REPEATED && text === writtenText(above ?? []);
  return (
    <>
      <span class="mono">
        {fact.name} <span class="muted">=</span>{' '}
        {isRepeat ? <i class="muted">the same</i> : <Value pieces={fact.value} />}
      </span>{' '}
      {fact.source && (
        <span class="why-source">
          <PlaceLink place={fact.place} reveal={reveal}>
            <Prose text={fact.source} />
          </PlaceLink>
        </span>
      )}
    </>
  );
}

export function Statement(props: Reveal & { statement: WhyStatement; badge?: ComponentChildren }) {
  const { title, text, place } = props.statement;
  return (
    <>
      <div class="why-title">
        <h4>
          <Sentence text={title} />
        </h4>
        {props.badge}
        <PlaceLink place={place} reveal={props.reveal} />
      </div>
      <div class="why-code">
        <PlaceLink place={place} reveal={props.reveal}>
          <Code text={text} />
        </PlaceLink>
      </div>
    </>
  );
}
