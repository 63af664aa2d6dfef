// What lies under the text: the open menu, and a bar with the statements around the cursor and buttons.
import { showPanel, ViewPlugin } from '@codemirror/view';
import { signal, type Signal } from '@preact/signals';
import type { Entry } from '#wasm';
import { Prose } from '../../components/code';
import { keyName } from '../../components/keys';
import { COMMANDS, type EditorCommand } from './commands';
import { showsHints } from './marks';
import { MenuList } from './menu';
import { BACK_KEY } from './navigate';
import { RenameForm } from './rename';
import type { Session } from './session';
import { mounted } from './tooltip';
import './dock.css';

const AFTER_MOVING_MS = 200;

function Dock({ session, around }: { session: Session; around: Signal<Entry[]> }) {
  const [menu, message] = [session.menu.value, session.message.value];
  const button = (label: string, { title, key = '', run }: EditorCommand) => (
    <button type="button" title={`${title} (${keyName(key)})`} onClick={() => run(session)}>
      {label}
    </button>
  );
  return (
    <>
      {menu && <MenuList menu={menu} session={session} />}
      {session.renaming.value && <RenameForm session={session} />}
      {session.shown().host.toolbar ? (
        <div class="assist-bar" role="group" aria-label="Navigation">
          <span role="status">
            <Prose text={message} />
          </span>
          <span class="assist-around">
            {!message &&
              around.value.map(({ detail, place }) => (
                <button
                  key={place?.start.line}
                  type="button"
                  title={detail}
                  onClick={() => place && void session.jump(place)}
                >
                  {detail}
                </button>
              ))}
          </span>
          {session.trail.value.length > 0 &&
            button('Back', { title: 'Go back', key: BACK_KEY, run: () => session.back() })}
          {button('Outline', COMMANDS.outline)}
          {button('Definition', COMMANDS.definition)}
          {button('References', COMMANDS.references)}
          {button('Format', COMMANDS.format)}
          <button
            type="button"
            title={COMMANDS.hints.title}
            aria-pressed={showsHints.value}
            onClick={() => COMMANDS.hints.run(session)}
          >
            Hints
          </button>
        </div>
      ) : (
        <p role="status">
          <Prose text={message} />
        </p>
      )}
    </>
  );
}

/** One element serves all files, so that a list of references stays open from one to the next. */
export function dock(session: Session) {
  const around = signal<Entry[]>([]);
  const { dom, destroy } = mounted('assist-dock', <Dock session={session} around={around} />);
  const refresh = async () => {
    const answer =
      session.shown().host.toolbar &&
      session.hasResults &&
      (await session.ask('around', session.cursor));
    if (answer) {
      // A statement that begins on the cursor's line is in sight.
      const line = session.view.state.doc.lineAt(session.cursor).number - 1;
      around.value = answer.entries.filter(({ place }) => place && place.start.line < line);
    }
  };
  let scrolled = 0;
  const list = () => dom.querySelector('[role=listbox]');
  // Moving an element loses its scroll position.
  dom.addEventListener('scroll', () => (scrolled = list()?.scrollTop ?? 0), true);
  const extension = [
    showPanel.of(() => ({ dom, mount: () => list()?.scrollTo(0, scrolled) })),
    ViewPlugin.define(() => {
      let timer = setTimeout(() => void refresh());
      return {
        update({ selectionSet, docChanged }) {
          if (!selectionSet && !docChanged) return;
          clearTimeout(timer);
          timer = setTimeout(() => void refresh(), AFTER_MOVING_MS);
        },
        destroy: () => clearTimeout(timer),
      };
    }),
  ];
  return { extension, destroy };
}
