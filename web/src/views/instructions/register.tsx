// The cards of a register and of a register class, with their overlaps drawn.
import { useContext } from 'preact/hooks';
import type { RegisterBar, RegisterClassPicture, RegisterLink, RegisterPicture } from '#wasm';
import { Badge, counted } from '../../components/controls';
import { Section } from '../card';
import { CardLink, Links, Run, Source, Why } from './links';

const RELATIONS = {
  holds: 'holds it',
  itself: 'itself',
  within: 'is part of it',
  overlaps: 'overlaps it',
};

const bitRange = (start: number, size: number) => `bits ${start + size - 1}-${start}`;

function Related({ title, links }: { title: string; links: RegisterLink[] }) {
  if (links.length === 0) return null;
  return (
    <Section title={title}>
      <Run part={title} items={links}>
        {({ name }) => <CardLink record={name} />}
      </Run>
    </Section>
  );
}

/** The highest bit is on the left, as in an encoding. */
function Bars({ rows }: { rows: RegisterBar[][] }) {
  const { open } = useContext(Links);
  const least = Math.min(...rows.flat().map(({ start }) => start));
  const end = Math.max(...rows.flat().map(({ start, size }) => start + size));
  const share = (bits: number) => `${(100 * bits) / (end - least)}%`;
  return (
    <figure class="machine-bars" aria-label="Overlapping registers">
      {rows.map((row, at) => (
        <div key={at}>
          {row.map(({ name, relation, start, size }) => {
            const said = `${name}, ${relation === 'within' ? bitRange(start, size) : counted(size, 'bit')}, ${RELATIONS[relation]}`;
            return (
              <button
                type="button"
                class="mono"
                data-relation={relation}
                style={{ right: share(start - least), width: share(size) }}
                title={said}
                aria-label={said}
                onClick={() => open(name)}
              >
                {name}
              </button>
            );
          })}
        </div>
      ))}
    </figure>
  );
}

export function RegisterCard({ card }: { card: RegisterPicture }) {
  const { register, isTuple, assembly, number, size, subRegisters } = card;
  const why = (field: string) => !isTuple && <Why record={register.name} field={field} />;
  return (
    <>
      <header>
        <h2 class="mono">{register.name}</h2>
        <Badge>{isTuple ? 'tuple' : 'register'}</Badge>
        <span class="grow" />
        <Source place={register.place} />
      </header>
      <p class="machine-syntax">
        {assembly.map(({ name, place }) => (
          <Source place={place}>
            <code>{name}</code>
          </Source>
        ))}
        {assembly.length > 0 && why('AsmName')}
      </p>
      <p class="machine-run">
        {size != null && <span>{counted(size, 'bit')}</span>}
        {number != null && (
          <span>
            <Source place={card.numberPlace}>number {number}</Source> {why('HWEncoding')}
          </span>
        )}
      </p>
      {card.rows.length > 1 && <Bars rows={card.rows} />}
      {subRegisters.length > 0 && (
        <Section title="Sub-registers" aside={why('SubRegs')}>
          <table class="machine-table">
            <tbody>
              {subRegisters.map(({ register, index, offset, size }) => (
                <tr key={register.name}>
                  <td>
                    <CardLink record={register.name} />
                  </td>
                  <td class="mono">{index && <Source place={index.place}>{index.name}</Source>}</td>
                  <td class="machine-wide muted">
                    {offset != null && size != null && bitRange(offset, size)}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </Section>
      )}
      <Related title="Part of" links={card.superRegisters} />
      <Related title="Overlaps" links={card.overlaps} />
      <Related title="Classes" links={card.classes} />
    </>
  );
}

function Strips({ card: { strips, members } }: { card: RegisterClassPicture }) {
  if (strips.length === 0) return null;
  return (
    <Section title="Members that other classes share">
      <div class="machine-strips">
        {strips.map(({ name, has }) => (
          <>
            <CardLink record={name} />
            <div
              role="img"
              aria-label={`${name} has ${has.filter(Boolean).length} of ${members.length}`}
            >
              {has.map((isMember, at) => (
                <span data-has={isMember} title={members[at]?.register.name} />
              ))}
            </div>
          </>
        ))}
      </div>
    </Section>
  );
}

export function ClassCard({ card }: { card: RegisterClassPicture }) {
  const record = card.class.name;
  return (
    <>
      <header>
        <h2 class="mono">{record}</h2>
        <Badge>register class</Badge>
        {!card.isAllocatable && <Badge>never allocated</Badge>}
        <span class="grow" />
        <Source place={card.class.place} />
      </header>
      <p>
        {counted(card.size, 'bit')}; spilt in {card.spillSize}, aligned to {card.alignment}.
      </p>
      <Section title="Types" aside={<Why record={record} field="RegTypes" />}>
        <Run part="types" items={card.types}>
          {({ name, place }) => (
            <Source place={place}>
              <code>{name}</code>
            </Source>
          )}
        </Run>
      </Section>
      <Section
        title={`${counted(card.members.length, 'member')}, in the order of allocation`}
        aside={<Why record={record} field="MemberList" />}
      >
        <Run part="members" items={card.members}>
          {({ register }) => <CardLink record={register.name} />}
        </Run>
      </Section>
      <Strips card={card} />
      <Related title="Subclasses" links={card.subclasses} />
      <Related title="Superclasses" links={card.superclasses} />
      <Related title="Overlaps" links={card.overlapping} />
    </>
  );
}
