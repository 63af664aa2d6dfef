// Going to definitions, references and symbols.
import { EditorView } from '@codemirror/view';
import type { Entry } from '#wasm';
import { counted } from '../../components/controls';
import { isMac } from '../../components/keys';
import { offsetIn } from '../text';
import type { Choice, Session } from './session';

function choices(session: Session, entries: readonly Entry[] = []): Choice[] {
  const snapshot = session.snapshot();
  return entries.map((entry) => ({
    entry,
    run: () => entry.place && void session.jump(entry.place, snapshot),
  }));
}

function isAt(session: Session, { place }: Entry, offset: number): boolean {
  const { doc } = session.view.state;
  return (
    place?.path === session.shown().path &&
    offsetIn(doc, place.start) <= offset &&
    offset <= offsetIn(doc, place.end)
  );
}

/** From a definition itself, this lists its references. */
export async function goToDefinition(session: Session, offset = session.cursor): Promise<void> {
  const [first] = (await session.ask('definition', offset))?.entries ?? [];
  if (!first?.place) session.say('No definition was found for this.');
  else if (isAt(session, first, offset)) await findReferences(session, offset);
  else await session.jump(first.place);
}

export async function findReferences(session: Session, offset = session.cursor): Promise<void> {
  const { entries = [], more = 0 } = (await session.ask('references', offset)) ?? {};
  const first = entries.findIndex((entry) => isAt(session, entry, offset));
  const name = entries[first]?.label;
  if (name === undefined && more === 0) {
    session.say('No references were found for this.');
    return;
  }
  const all = `${counted(entries.length + more, 'reference')}${name ? ` to ${name}` : ''}`;
  const title = more > 0 ? `The first ${entries.length.toLocaleString('en')} of ${all}` : all;
  session.menu.value = { title, choices: choices(session, entries), first, stays: true };
}

/** Lists the file's symbols; typing searches those of all files as well. */
export async function showOutline(session: Session): Promise<void> {
  const entries = (await session.ask('outline'))?.entries ?? [];
  const line = session.view.state.doc.lineAt(session.cursor).number;
  const after = entries.findIndex((entry) => entry.place && entry.place.start.line >= line);
  session.menu.value = {
    title: 'Outline',
    choices: choices(session, entries),
    first: (after < 0 ? entries.length : after) - 1,
    search: async (typed) => choices(session, (await session.ask('search', 0, 0, typed))?.entries),
  };
}

export const clickToDefinition = (session: Session) => [
  EditorView.clickAddsSelectionRange.of((event) => event.altKey),
  EditorView.domEventHandlers({
    mousedown(event, view) {
      const offset = view.posAtCoords(event);
      if (event.button !== 0 || !(isMac ? event.metaKey : event.ctrlKey) || offset === null) {
        return false;
      }
      view.dispatch({ selection: { anchor: offset } });
      void goToDefinition(session, offset);
      return true;
    },
  }),
];

export const BACK_KEY = isMac ? 'Ctrl+-' : 'Alt+←';
