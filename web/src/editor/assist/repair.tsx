// The offer to remove a code browser's line numbers, from a file that is opened or from a paste.
import { isolateHistory } from '@codemirror/commands';
import { StateEffect, StateField } from '@codemirror/state';
import { showPanel, ViewPlugin, type EditorView } from '@codemirror/view';
import type { Session } from './session';
import { mounted } from './tooltip';

/** No text this short holds three numbered lines. */
const SHORTEST = 8;

interface Offer {
  from: number;
  to: number;
  insert: string;
}

const setOffer = StateEffect.define<Offer | null>();

const offer = StateField.define<Offer | null>({
  create: () => null,
  update(value, { effects, changes }) {
    for (const effect of effects) if (effect.is(setOffer)) return effect.value;
    if (!value || changes.touchesRange(value.from, value.to)) return null;
    return { ...value, from: changes.mapPos(value.from), to: changes.mapPos(value.to) };
  },
  provide: (field) => showPanel.from(field, (value) => value && panel),
});

/** What repairs the text, if there is an offer to. */
export function repairIn(view: EditorView): (() => void) | undefined {
  const changes = view.state.field(offer);
  if (!changes) return undefined;
  return () => {
    const annotations = isolateHistory.of('full');
    view.dispatch({
      changes,
      annotations,
      selection: { anchor: changes.from },
      scrollIntoView: true,
    });
    view.focus();
  };
}

function panel(view: EditorView) {
  const dismiss = () => {
    view.dispatch({ effects: setOffer.of(null) });
    view.focus();
  };
  const content = (
    <>
      <span role="status">This text was copied with its line numbers.</span>
      <button type="button" class="button" onClick={() => repairIn(view)?.()}>
        Remove line numbers
      </button>
      <button type="button" class="link" onClick={dismiss}>
        Keep them
      </button>
    </>
  );
  return { ...mounted('assist-offer', content), top: true };
}

export const repairs = (session: Session) => [
  offer,
  ViewPlugin.define((view) => {
    const examine = async (from: number, to: number) => {
      if (to - from < SHORTEST || view.state.readOnly) return;
      const insert = await session.withoutLineNumbers(from, to);
      if (insert !== undefined) view.dispatch({ effects: setOffer.of({ from, to, insert }) });
    };
    // Not at once, since the page learns of an edit only after the editor's own update.
    let timer = setTimeout(() => void examine(0, view.state.doc.length));
    return {
      update({ docChanged, changes, transactions }) {
        if (!docChanged) return;
        // What comes from the page, as when a file is dropped over this one, is no user's event.
        const isInside = transactions.some(
          (each) => each.isUserEvent('input') || each.isUserEvent('delete'),
        );
        clearTimeout(timer);
        changes.iterChangedRanges((_from, _to, from, to) => {
          clearTimeout(timer);
          timer = setTimeout(
            () => void (isInside ? examine(from, to) : examine(0, view.state.doc.length)),
          );
        });
      },
      destroy: () => clearTimeout(timer),
    };
  }),
];
