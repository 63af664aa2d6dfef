// The tooltip over a name: its declaration, its comment and its evaluated values.
import { closeHoverTooltips, hoverTooltip } from '@codemirror/view';
import { Fragment } from 'preact';
import type { Answer, Entry, Place } from '#wasm';
import { Code } from '../../components/code';
import { PlaceLink } from '../../components/controls';
import { offsetIn } from '../text';
import { findReferences } from './navigate';
import { quoted, type Session } from './session';
import { Doc, mounted } from './tooltip';

function Hover(props: { session: Session; answer: Answer; subject: Entry; offset: number }) {
  const { session, answer, subject, offset } = props;
  const { showRecords } = session.shown().host;
  const leave = (go: () => unknown) => {
    session.view.dispatch({ effects: closeHoverTooltips });
    go();
  };
  const reveal = (place: Place) => leave(() => session.jump(place));
  const record = (name: string, label = name) =>
    showRecords && (
      <button
        type="button"
        class="link"
        onClick={() => leave(() => showRecords(`name:${quoted(name)}`))}
      >
        {label}
      </button>
    );
  const isDef = subject.kind === 'def' && answer.values[0]?.kind === 'field';
  return (
    <>
      <pre>
        <Code text={subject.detail || subject.label} />
      </pre>
      <Doc text={subject.doc} />
      {answer.values.length > 0 && (
        <dl class="assist-values">
          {answer.values.map(({ kind, label, detail }) => (
            <Fragment key={label}>
              <dt>{(kind === 'def' && record(label)) || label}</dt>
              <dd>{detail && <Code text={`= ${detail}`} />}</dd>
            </Fragment>
          ))}
          {answer.more > 0 && (
            <>
              <dt class="muted">{answer.more.toLocaleString('en')} more</dt>
              <dd />
            </>
          )}
        </dl>
      )}
      {subject.kind === 'def' &&
        answer.entries.map(({ detail, place }) => (
          <p key={detail} class="assist-origin">
            <Code text={detail} /> <PlaceLink place={place} reveal={reveal} />
          </p>
        ))}
      {subject.place && (
        <p class="assist-links">
          {subject.kind !== 'def' &&
            answer.entries.map(({ kind, label }) => (
              <span key={label}>
                in {kind} {label !== kind && <code>{label}</code>}
              </span>
            ))}
          <PlaceLink place={subject.place} reveal={reveal} />
          {subject.kind !== 'file' && (
            <button
              type="button"
              class="link"
              onClick={() => leave(() => findReferences(session, offset))}
            >
              References
            </button>
          )}
          {isDef && record(subject.label, 'Show record')}
        </p>
      )}
    </>
  );
}

export const hovers = (session: Session) =>
  hoverTooltip(
    async ({ state }, position, side) => {
      const offset = Math.max(0, side < 0 ? position - 1 : position);
      const answer = await session.ask('hover', offset);
      const { range, subject } = answer ?? {};
      if (!answer || !range || !subject) return null;
      const [pos, end] = [offsetIn(state.doc, range.start), offsetIn(state.doc, range.end)];
      if (offset >= end) return null;
      const content = <Hover {...{ session, answer, subject, offset }} />;
      return { pos, end, create: () => mounted('assist-hover', content) };
    },
    { hideOnChange: true, hoverTime: 400 },
  );
