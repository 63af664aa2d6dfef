// The card of an instruction.
import { useContext } from 'preact/hooks';
import type { EncodingDiagram, EncodingField, InstructionCard as Card, WhyRange } from '#wasm';
import { Code, Prose } from '../../components/code';
import { Badge, counted } from '../../components/controls';
import { Section } from '../card';
import { Encoding } from '../records/pictures/encoding';
import type { ViewProps } from '../view';
import { Findings } from './findings';
import { CardLink, Links, Run, Source, Why } from './links';
import { McTest } from './mc-test';
import { Timings } from './timings';
import { hooksInWords } from './words';

function asRange({ high, low, content }: EncodingField, step: number): WhyRange {
  const range = { high, low, step, label: '', digits: '?'.repeat(high - low + 1) };
  if (content.kind === 'unset') return range;
  if (content.kind === 'fixed')
    return { ...range, digits: content.bits, label: content.isSoft ? 'should be' : '' };
  const own = content.high === content.low ? content.high : `${content.high}-${content.low}`;
  return { ...range, digits: 'x'.repeat(high - low + 1), label: `${content.name}{${own}}` };
}

function Diagram({ diagram }: { diagram: EncodingDiagram }) {
  const { reveal } = useContext(Links);
  const { fields, mode, namespace, isAdditional, isDecoded, isReversed, hooks } = diagram;
  const remarks = [
    mode && `in ${mode}`,
    namespace && `in the decoder’s namespace ${namespace}`,
    isAdditional && 'decoded, but never emitted',
    !isDecoded && 'never decoded',
    isReversed && 'Inst{0} is the highest bit',
    hooksInWords(hooks),
  ].filter(Boolean);
  const choose = (step: number) => {
    const place = fields[step]?.place;
    if (place) reveal(place);
  };
  return (
    <Section title="Encoding" aside={<Why record={diagram.record} field="Inst" />}>
      {remarks.length > 0 && <p class="muted">{remarks.join('; ')}</p>}
      <Encoding ranges={fields.map(asRange)} chosen={undefined} onChoose={choose} />
    </Section>
  );
}

function Operands({ card: { record, operands, isVariadic } }: { card: Card }) {
  if (operands.length === 0 && !isVariadic) return null;
  return (
    <Section title="Operands">
      <table class="machine-table">
        <tbody>
          {operands.map((operand, at) => (
            <tr key={at}>
              <td class="muted">{operand.role}</td>
              <td class="mono">
                {operand.name && <Source place={operand.place}>${operand.name}</Source>}
              </td>
              <td class="machine-wide">
                {operand.registers ? (
                  <CardLink record={operand.registers}>{operand.class}</CardLink>
                ) : (
                  <code>{operand.class}</code>
                )}{' '}
                <span class="muted">
                  <Prose text={operand.facts.join('; ')} />
                </span>
              </td>
              <td>
                <Why record={record} field={operand.field} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {isVariadic && <p class="muted">Any number of further operands may follow.</p>}
    </Section>
  );
}

function Predicates({ card: { record, availability } }: { card: Card }) {
  const { predicates, processors, processorCount, extraFeatures } = availability;
  if (predicates.length === 0) return null;
  const extra = extraFeatures.map(({ name }) => `+${name}`).join(',');
  return (
    <Section title="Predicates" aside={<Why record={record} field="Predicates" />}>
      {predicates.map(({ predicate, place, features, code }) => (
        <p key={predicate.name}>
          <Source place={place}>
            <code>{predicate.name}</code>
          </Source>{' '}
          <span class="muted">
            {features ? `needs ${features}` : <Code language="c" text={code} />}
          </span>
        </p>
      ))}
      {processorCount > 0 && (
        <h4>
          On {processors.length} of {counted(processorCount, 'processor')}
          {extra && `, with ${extra}`}
          {processors.some(({ isCertain }) => !isCertain) && '; C++ decides for those with ?'}
        </h4>
      )}
      <Run part="processors" items={processors}>
        {({ name, place, isCertain }) => (
          <Source place={place}>{isCertain ? name : `${name}?`}</Source>
        )}
      </Run>
    </Section>
  );
}

function Flags({ card: { record, flags, inferredFlags } }: { card: Card }) {
  if (flags.length === 0 && inferredFlags.length === 0) return null;
  return (
    <Section title="Flags">
      <Run part="flags" items={flags}>
        {({ name, place }) => (
          <>
            <Source place={place}>
              <code>{name}</code>
            </Source>{' '}
            <Why record={record} field={name} />
          </>
        )}
      </Run>
      {inferredFlags.length > 0 && (
        <p class="muted">Left for LLVM to infer: {inferredFlags.join(', ')}.</p>
      )}
    </Section>
  );
}

function Patterns({ card: { record, patterns, patternCount } }: { card: Card }) {
  if (patternCount === 0) return null;
  return (
    <Section title="Selected by">
      {patterns.map((pattern) => (
        <div key={pattern.record} class="machine-pattern">
          <pre class="card-code">{`${pattern.source}\n→ ${pattern.result}`}</pre>
          <div class="machine-run">
            <Source place={pattern.place} />
            {pattern.predicates.map((name) => (
              <Badge tone="accent">{name}</Badge>
            ))}
            <Why
              record={pattern.record}
              field={pattern.record === record ? 'Pattern' : undefined}
            />
          </div>
        </div>
      ))}
      {patterns.length < patternCount && (
        <p class="muted">And by {counted(patternCount - patterns.length, 'more pattern')}.</p>
      )}
    </Section>
  );
}

function Aliases({ card: { syntax } }: { card: Card }) {
  if (syntax.aliases.length === 0) return null;
  return (
    <Section title="Aliases">
      <table class="machine-table">
        <tbody>
          {syntax.aliases.map((alias, at) => (
            <tr key={at}>
              <td class="mono">
                <Source place={alias.place}>{alias.text}</Source>
              </td>
              <td class="machine-wide">
                <Code text={alias.meaning} /> {alias.isPrinted && <Badge>printed so</Badge>}
                {alias.predicates.map((name) => (
                  <Badge tone="accent">{name}</Badge>
                ))}
              </td>
              <td>
                <Why record={alias.record} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}

export function InstructionCard({ card, ...view }: ViewProps & { card: Card }) {
  const { record, syntax } = card;
  return (
    <>
      <header>
        <h2 class="mono">{record}</h2>
        <Badge>instruction</Badge>
        <span class="grow" />
        <Source place={card.place} />
      </header>
      {syntax.variants.map(({ variant, name, text, place }) => (
        <p key={variant} class="machine-syntax">
          <Source place={place}>
            <code>{text}</code>
          </Source>
          {syntax.variants.length > 1 && <Badge>{name || `variant ${variant}`}</Badge>}
          <Why record={record} field="AsmString" />
        </p>
      ))}
      {card.encodings.map((diagram, at) => (
        <Diagram key={at} diagram={diagram} />
      ))}
      <Findings record={record} {...view} />
      <Operands card={card} />
      <Predicates card={card} />
      <Flags card={card} />
      <Patterns card={card} />
      <Aliases card={card} />
      <Timings record={record} timings={card.timings} />
      {card.sample && <McTest record={record} {...view} />}
    </>
  );
}
