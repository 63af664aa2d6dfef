// The list of completions. Core matches and ranks, so it is asked again after each key.
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { Prec } from '@codemirror/state';
import { keymap } from '@codemirror/view';
import type { Entry } from '#wasm';
import { Code } from '../../components/code';
import { offsetIn } from '../text';
import type { Session } from './session';
import { Doc, mounted } from './tooltip';

/** After these, the list opens by itself. */
const IN_NAME = /[\w!$."/]$|\blet $/;
const AT_OPERAND = /\((ins|outs)(\s[^()]*,)? $/;
const LONGEST_LIST = 1000;

function option({ kind, label, detail, doc }: Entry): Completion {
  const content = (
    <>
      <pre>
        <Code text={detail} />
      </pre>
      <Doc text={doc} />
    </>
  );
  const info = detail || doc ? () => mounted('assist-hover', content) : undefined;
  return { label, type: kind, detail: kind, info };
}

async function complete(
  session: Session,
  { state, pos, explicit }: CompletionContext,
): Promise<CompletionResult | null> {
  const before = (length: number) => state.sliceDoc(Math.max(0, pos - length), pos);
  if (!explicit && !IN_NAME.test(before(5)) && !AT_OPERAND.test(before(LONGEST_LIST))) return null;
  let answer = await session.ask('completion', pos, pos, []);
  const paths =
    answer?.include &&
    (await session
      .shown()
      .host.paths?.()
      .catch(() => undefined));
  if (paths) answer = await session.ask('completion', pos, pos, paths);
  // After keys that came meanwhile, CodeMirror asks again only if it is given a result.
  if (session.view.state.doc !== state.doc) return { from: pos, options: [] };
  if (!answer) return null;
  const [from, to] = [
    offsetIn(state.doc, answer.range.start),
    offsetIn(state.doc, answer.range.end),
  ];
  const typed = state.sliceDoc(from, pos).toLowerCase();
  // With the word already whole, a list would only be in the way of Enter.
  if (!explicit && answer.entries[0]?.label === state.sliceDoc(from, pos)) return null;
  // Typing before a word that is there must not replace it.
  const end = explicit || answer.include ? to : pos;
  const getMatch = ({ label }: Completion) => {
    const at = label.toLowerCase().indexOf(typed);
    return at < 0 ? [] : [at, at + typed.length];
  };
  return { from, to: end, options: answer.entries.map(option), filter: false, getMatch };
}

export const completions = (session: Session) => [
  autocompletion({
    override: [(context) => complete(session, context)],
    activateOnCompletion: ({ type }) => type === 'folder',
    icons: false,
  }),
  Prec.high(keymap.of([{ key: 'Tab', run: acceptCompletion }])),
];
