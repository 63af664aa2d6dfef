// All that is shown of one op, type, attribute or rewrite.
import type { MlirCard, MlirMember, MlirOp, MlirRewrite, MlirWritten } from '#wasm';
import { Code } from '../../components/code';
import { Badge, PlaceLink } from '../../components/controls';
import { Section } from '../card';
import type { ViewProps } from '../view';
import { Cpp, Signatures } from './cpp';
import { Doubts, Linked, OpSample } from './sample';

type Context = Pick<ViewProps, 'results' | 'reveal'>;
type Reveal = Pick<ViewProps, 'reveal'>;

function Members({ title, members, reveal }: Reveal & { title: string; members: MlirMember[] }) {
  if (members.length === 0) return null;
  return (
    <Section title={title}>
      <table class="mlir-members">
        <tbody>
          {members.map(({ role, name, constraint, summary, place }, at) => (
            <tr key={at}>
              <td class="muted">{role}</td>
              <td class="mono">{name && `$${name}`}</td>
              <td>
                <PlaceLink {...{ place, reveal }}>
                  <Code text={constraint} />
                </PlaceLink>{' '}
                <span class="muted">{summary}</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}

function Written({ title, items, reveal }: Reveal & { title: string; items: MlirWritten[] }) {
  if (items.length === 0) return null;
  return (
    <Section title={title}>
      <div class="mlir-written">
        {items.map(({ text, place }, at) => (
          <PlaceLink key={at} {...{ place, reveal }}>
            <Code text={text} />
          </PlaceLink>
        ))}
      </div>
    </Section>
  );
}

function Op({ op, results, reveal }: Context & { op: MlirOp }) {
  return (
    <>
      <Section title="Sample">
        <OpSample {...{ op, results, reveal }} />
      </Section>
      <Members title="Members" members={op.members} reveal={reveal} />
      <Written title="Traits" items={op.traits} reveal={reveal} />
      <Section title="C++">
        <Cpp {...op.cpp} />
      </Section>
    </>
  );
}

function Rewrite({ rewrite, reveal }: Reveal & { rewrite: MlirRewrite }) {
  const { before, after, replacements, conditions } = rewrite;
  return (
    <>
      <Section title="Before">
        <pre class="card-code">{before.join('\n')}</pre>
      </Section>
      <Written title="If" items={conditions} reveal={reveal} />
      <Section title="After">
        {after.length > 0 && <pre class="card-code">{after.join('\n')}</pre>}
        {replacements.map(([old, made]) => (
          <p key={old}>
            <code>{made}</code> takes the place of <code>{old}</code>.
          </p>
        ))}
        {replacements.length === 0 && <p>The last op that was matched is erased.</p>}
      </Section>
    </>
  );
}

export function Card({ card, results, reveal }: Context & { card: MlirCard }) {
  const isRewrite = card.kind === 'rewrite';
  return (
    <>
      <header>
        <h2 class="mono">{isRewrite ? card.record : card.name}</h2>
        <Badge>{card.kind}</Badge>
        <span class="grow mono muted">{!isRewrite && card.record}</span>
        <PlaceLink place={card.place} reveal={reveal} />
      </header>
      {card.summary && <p>{card.summary}</p>}
      {card.kind === 'op' ? (
        <Op op={card} {...{ results, reveal }} />
      ) : card.kind === 'rewrite' ? (
        <Rewrite rewrite={card} reveal={reveal} />
      ) : (
        <>
          {card.example.length > 0 && (
            <Section title="Sample">
              <Linked pieces={card.example} format={card.format} reveal={reveal} />
              <Doubts doubts={card.doubts} />
            </Section>
          )}
          <Members title="Parameters" members={card.members} reveal={reveal} />
          <Section title="C++">
            <Code language="c" text={`class ${card.class}`} />
            <Signatures title="Accessors" signatures={card.accessors} />
          </Section>
        </>
      )}
    </>
  );
}
