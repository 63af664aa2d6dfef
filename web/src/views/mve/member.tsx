// One intrinsic in full: its names, types, immediates, code generation and origin.
import { Fragment } from 'preact';
import type { MveFunction, MveLink, MveMember, MveSlot } from '#wasm';
import { Code, Prose } from '../../components/code';
import { PlaceLink } from '../../components/controls';
import { CopyButton } from '../../components/export-buttons';
import { ProblemDetails } from '../../editor/problem';
import { Details } from '../state';
import type { ViewProps } from '../view';
import { OnlyMine } from './excerpts';
import { ImmediateBox } from './immediate';
import { DagAndIr } from './ir';
import { LanePicture } from './lanes';

interface Props extends ViewProps {
  family: string;
  /** The member's place in its family. */
  position: number;
  member: MveMember;
  choose: (link: MveLink) => void;
  checkedAgainst: string | undefined;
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
          <Details part={label}>
            <summary>{links.length} others</summary>
            {buttons}
          </Details>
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

/** C++ whose long lines wrap under their own start. */
function Listing({ text }: { text: string }) {
  return (
    <div class="mve-code">
      <div role="group" aria-label="The C++ that builds its IR">
        {text.split('\n').map((line, at) => (
          <pre key={at}>
            <Code text={line} language="c" />
          </pre>
        ))}
      </div>
    </div>
  );
}

export function Member(props: Props) {
  const { member, actions, results, reveal, checkedAgainst } = props;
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
          <h3>LLVM IR</h3>
          <DagAndIr {...{ known, reveal, checkedAgainst }} />
          <h3>Types</h3>
          <Types {...props} known={known} />
          <h3>Generated code</h3>
          {known.code && <Listing text={known.code} />}
          <OnlyMine results={results} name={member.name} />
        </>
      )}
    </article>
  );
}
