// The signature of the call whose arguments are being typed.
import { Prec, StateEffect, StateField } from '@codemirror/state';
import { EditorView, keymap, showTooltip, type Tooltip } from '@codemirror/view';
import type { Signature as Answer } from '#wasm';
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

function Signature({ callee, parameters, active }: Answer) {
  const isOperator = callee.kind === 'operator';
  return (
    <>
      <pre>
        {callee.label}
        {isOperator ? '(' : '<'}
        {parameters.map(({ detail }, position) => (
          <span key={position}>
            <span aria-current={position === active}>
              <Code text={detail} />
            </span>
            {position + 1 < parameters.length && ', '}
          </span>
        ))}
        {isOperator ? ')' : '>'}
      </pre>
      <Doc text={isOperator ? callee.doc : (parameters[active ?? -1]?.doc ?? '')} />
    </>
  );
}

export function signatures(session: Session) {
  const { view } = session;
  /** From the key that opens a call until the cursor leaves it, though no answer may have come yet. */
  let isWanted = false;
  let isAsking = false;
  const show = (tooltip: Tooltip | null) => {
    const wasShown = Boolean(view.state.field(signature, false));
    if (tooltip || wasShown) view.dispatch({ effects: setSignature.of(tooltip) });
    return wasShown;
  };
  // One question at a time, so that fast typing does not queue them up in a busy worker.
  const refresh = async () => {
    const [pos, { doc }] = [session.cursor, view.state];
    isAsking = true;
    const answer = await session.ask('signature', pos);
    isAsking = false;
    if (!isWanted || pos !== session.cursor || doc !== view.state.doc) want(isWanted);
    else if (!answer) want(false);
    else {
      const content = <Signature {...answer} />;
      show({ pos, above: true, create: () => mounted('assist-hover assist-signature', content) });
    }
  };
  const want = (wanted: boolean) => {
    isWanted = wanted;
    if (wanted && !isAsking) void refresh();
    return wanted || show(null);
  };
  return [
    signature,
    EditorView.updateListener.of(
      ({ transactions, state, docChanged, selectionSet, focusChanged }) => {
        const isTyped = transactions.some((each) => each.isUserEvent('input.type'));
        const isClicked = transactions.some((each) => each.isUserEvent('select.pointer'));
        const { head } = state.selection.main;
        const last = state.sliceDoc(Math.max(0, head - 1), head);
        // A letter cannot move the cursor to another argument.
        if (isTyped && /\w/.test(last)) return;
        if (isClicked || (focusChanged && !view.hasFocus)) want(false);
        else if (isTyped && /[<(,]/.test(last)) want(true);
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
