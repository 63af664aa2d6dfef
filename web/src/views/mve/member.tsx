// One intrinsic in full: its names, types, immediates, code generation and origin.
import { Fragment } from 'preact';
import type { MveFunction, MveLink, MveMember, MveSlot } from '#wasm';
import { Code, Prose } from '../../components/code';
import { PlaceLink } from '../../components/controls';
import { CopyButton } from '../../components/export-buttons';
import type { LanguageName } from '../../components/colouring/languages';
import { ProblemDetails } from '../../editor/problem';
import type { ViewProps } from '../view';
import { ImmediateBox } from './immediate';
import { LanePicture } from './lanes';

interface Props extends ViewProps {
  family: string;
  /** The member's place in its family. */
  position: number;
  member: MveMember;
  choose: (link: MveLink) => void;
}

/** More links than this are folded away. */
const FEW = 12;

function Links({
  label,
  links,
  choose,
}: { label: string; links: MveLink[] } & Pick<Props, 'choose'>) {
  if (links.length === 0) return null;
  const buttons = (
    <span class="mve-links">
      {links.map((link) => (
        <button key={link.name} type="button" class="mono" onClick={() => choose(link)}>
          {link.name}
        </button>
      ))}
    </span>
  );
  return (
    <>
      <dt>{label}</dt>
      <dd>
        {links.length > FEW ? (
          <details>
            <summary>{links.length} others</summary>
            {buttons}
          </details>
        ) : (
          buttons
        )}
      </dd>
    </>
  );
}

function Facts({ member, reveal, choose }: Props) {
  const { function: known, statements } = member;
  return (
    <dl class="mve-facts">
      {known && (
        <>
          <dt>Polymorphic name</dt>
          <dd>{known.polymorphicName ? <code>{known.polymorphicName}</code> : 'none'}</dd>
          <dt>Guard</dt>
          <dd>
            <code>{known.guard}</code>
          </dd>
          <dt>Builtin</dt>
          <dd>
            <code>{known.builtin}</code>
          </dd>
          <Links label="Siblings" links={known.siblings} choose={choose} />
          <Links label="Overloads" links={known.overloads} choose={choose} />
        </>
      )}
      <dt>Made by</dt>
      <dd>
        {statements.map(({ text, place }, level) => (
          <div key={level}>
            <PlaceLink place={place} reveal={reveal}>
              <Code text={text} />
            </PlaceLink>{' '}
            <PlaceLink place={place} reveal={reveal} />
          </div>
        ))}
      </dd>
    </dl>
  );
}

function Types({ results, family, position, known }: Props & { known: MveFunction }) {
  const row = (slot: MveSlot, label: string, argument?: number) => (
    <div class="mve-slot" role="listitem" aria-label={label}>
      <span class={argument === undefined ? 'muted' : 'mono'}>{label}</span>
      <div>
        {slot.lanes && <LanePicture {...slot.lanes} />}
        <Code text={slot.cType} language="c" />{' '}
        <span class="muted">
          from <code>{slot.written}</code>
        </span>
        {slot.derivation.map((sentence) => (
          <p key={sentence} class="mve-derivation">
            <Prose text={sentence} />
          </p>
        ))}
        {slot.immediate && argument !== undefined && (
          <ImmediateBox
            {...{ results, family, position, argument, label }}
            limits={slot.immediate}
          />
        )}
      </div>
    </div>
  );
  return (
    <div role="list" aria-label="Types">
      {known.arguments.map((slot, at) => (
        <Fragment key={at}>{row(slot, slot.name ? `$${slot.name}` : `#${at + 1}`, at)}</Fragment>
      ))}
      {row(known.result, 'result')}
    </div>
  );
}

/** Code whose long lines wrap under their own start. */
function Listing(props: { label: string; text: string; language: LanguageName }) {
  return (
    <div role="group" aria-label={props.label}>
      {props.text.split('\n').map((line, at) => (
        <pre key={at}>
          <Code text={line} language={props.language} />
        </pre>
      ))}
    </div>
  );
}

export function Member(props: Props) {
  const { member, actions } = props;
  const known = member.function;
  return (
    <article class="mve-member" aria-label={member.name}>
      <header>
        <h2 class="mono grow">{member.name}</h2>
        {known && <CopyButton text={`${known.prototype};`} label="Copy prototype" />}
      </header>
      {member.problems.map((problem, at) => (
        <ProblemDetails key={at} {...{ problem, actions }} />
      ))}
      {known?.remarks.map((remark) => (
        <p key={remark}>{remark}</p>
      ))}
      <Facts {...props} />
      {known && (
        <>
          <h3>Types</h3>
          <Types {...props} known={known} />
          <h3>Code generation</h3>
          <div class="mve-code">
            <Listing label="The codegen dag" text={known.dag} language="tablegen" />
            {known.code && (
              <Listing label="The C++ that builds its IR" text={known.code} language="c" />
            )}
          </div>
        </>
      )}
    </article>
  );
}
