// The tooltip over a name: its declaration, its comment and its evaluated values.
import { Prec } from '@codemirror/state';
import {
  activateHover,
  closeHoverTooltips,
  hoverTooltip,
  keymap,
  type Tooltip,
} from '@codemirror/view';
import { Fragment } from 'preact';
import type { Hover as Answer, Place } from '#wasm';
import { Code } from '../../components/code';
import { PlaceLink } from '../../components/controls';
import { quoted } from '../../engine/query';
import { offsetIn } from '../text';
import { findReferences } from './navigate';
import type { Session } from './session';
import { Doc, mounted } from './tooltip';

function Hover(props: { session: Session; answer: Answer; offset: number }) {
  const { session, answer, offset } = props;
  const { subject } = answer;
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
        answer.origins.map(({ detail, place }) => (
          <p key={detail} class="assist-origin">
            <Code text={detail} /> <PlaceLink place={place} reveal={reveal} />
          </p>
        ))}
      {subject.place && (
        <p class="assist-links">
          {subject.kind !== 'def' &&
            answer.origins.map(({ kind, label }) => (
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

async function tooltipAt(session: Session, offset: number): Promise<Tooltip | null> {
  const answer = await session.ask('hover', Math.max(0, offset));
  if (!answer) return null;
  const { range } = answer;
  const { doc } = session.view.state;
  const [pos, end] = [offsetIn(doc, range.start), offsetIn(doc, range.end)];
  const content = <Hover {...{ session, answer, offset }} />;
  return offset < end ? { pos, end, create: () => mounted('assist-hover', content) } : null;
}

export function hovers(session: Session) {
  const { view } = session;
  // CodeMirror drops a pending hover on any update and asks again only for the mouse, so one that
  // a key calls for is fetched first.
  let fetched: Tooltip | null = null;
  const describe = async () => {
    const { cursor } = session;
    const side = /[\w!"]/.test(view.state.sliceDoc(cursor, cursor + 1)) ? 1 : -1;
    fetched = await tooltipAt(session, side < 0 ? cursor - 1 : cursor);
    if (!fetched) session.say('Nothing is known of this.');
    else if (cursor === session.cursor) {
      activateHover(view, cursor, side, { until: (each) => !!each.selection || each.docChanged });
    }
    fetched = null;
  };
  const onKey = (run: () => unknown, isHandled: boolean) => () => {
    run();
    return isHandled;
  };
  return [
    hoverTooltip((_view, at, side) => fetched ?? tooltipAt(session, side < 0 ? at - 1 : at), {
      hideOnChange: true,
      hoverTime: 400,
    }),
    Prec.high(
      keymap.of([
        { key: 'Mod-i', run: onKey(describe, true) },
        { key: 'Escape', run: onKey(() => view.dispatch({ effects: closeHoverTooltips }), false) },
      ]),
    ),
  ];
}
