// The signature of the call whose arguments are being typed.
import { Prec, StateEffect, StateField } from '@codemirror/state';
import { EditorView, keymap, showTooltip, type Tooltip } from '@codemirror/view';
import { Fragment } from 'preact';
import type { Answer, Entry } from '#wasm';
import { Code } from '../../components/code';
import type { Session } from './session';
import { Doc, mounted } from './tooltip';

const setSignature = StateEffect.define<Tooltip | null>();

const signature = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, { effects, changes }) {
    for (const effect of effects) if (effect.is(setSignature)) return effect.value;
    return tooltip && !changes.empty ? { ...tooltip, pos: changes.mapPos(tooltip.pos) } : tooltip;
  },
  provide: (field) => showTooltip.from(field),
});

function Signature({ answer: { entries, active }, callee }: { answer: Answer; callee: Entry }) {
  const isOperator = callee.kind === 'operator';
  return (
    <>
      <pre>
        {callee.label}
        {isOperator ? '(' : '<'}
        {entries.map(({ detail }, position) => (
          <Fragment key={position}>
            {position > 0 && ', '}
            <span aria-current={position === active}>
              <Code text={detail} />
            </span>
          </Fragment>
        ))}
        {isOperator ? ')' : '>'}
      </pre>
      <Doc text={isOperator ? callee.doc : (entries[active ?? -1]?.doc ?? '')} />
    </>
  );
}

export function signatures(session: Session) {
  const { view } = session;
  let asked = 0;
  const close = () => {
    asked++;
    if (!view.state.field(signature, false)) return false;
    view.dispatch({ effects: setSignature.of(null) });
    return true;
  };
  const refresh = async () => {
    const [turn, pos] = [++asked, session.cursor];
    const answer = await session.ask('signature', pos);
    if (turn !== asked) return;
    isWanted = answer !== undefined;
    if (!answer?.subject) return void close();
    const content = <Signature answer={answer} callee={answer.subject} />;
    const create = () => mounted('assist-hover assist-signature', content);
    view.dispatch({ effects: setSignature.of({ pos, above: true, create }) });
  };
  /** From the key that opens a call until the cursor leaves it, though no answer may have come yet. */
  let isWanted = false;
  const want = (wanted: boolean) => {
    isWanted = wanted;
    if (wanted) void refresh();
    return wanted || close();
  };
  return [
    signature,
    EditorView.updateListener.of(
      ({ transactions, state, docChanged, selectionSet, focusChanged }) => {
        const isTyped = transactions.some((each) => each.isUserEvent('input.type'));
        const isClicked = transactions.some((each) => each.isUserEvent('select.pointer'));
        const { head } = state.selection.main;
        if (isClicked || (focusChanged && !view.hasFocus)) want(false);
        else if (isTyped && /[<(,]/.test(state.sliceDoc(Math.max(0, head - 1), head))) want(true);
        else if (isWanted && (docChanged || selectionSet)) want(true);
      },
    ),
    Prec.high(
      keymap.of([
        { key: 'Mod-Shift-Space', run: () => want(true) },
        { key: 'Escape', run: () => want(false) },
      ]),
    ),
  ];
}
