// All of the editor that the first screen does not need, and its keys.
import { closeBracketsKeymap } from '@codemirror/autocomplete';
import { foldKeymap } from '@codemirror/language';
import { Prec, type Extension } from '@codemirror/state';
import { closeHoverTooltips, keymap, type EditorView, type KeyBinding } from '@codemirror/view';
import { searching } from '../search';
import { brackets } from './brackets';
import { COMMANDS } from './commands';
import { completions } from './completion';
import { dock } from './dock';
import { showFixes } from './fixes';
import { formatFile } from './format';
import { hovers } from './hover';
import { marks } from './marks';
import { clickToDefinition, findReferences, goToDefinition, showOutline } from './navigate';
import { beginRenaming } from './rename';
import { repairs } from './repair';
import { Session, type Shown } from './session';
import { signatures } from './signature';
import './assist.css';

export interface Assistance {
  /** For the state of each file that the view shows. */
  extension: Extension;
  destroy: () => void;
}

/** By the key's place too, since on a Mac Alt makes it another letter. */
const isFormatKey = ({ key, code, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent) =>
  shiftKey && altKey && !ctrlKey && !metaKey && (key === 'F' || code === 'KeyF');

function keys(session: Session): KeyBinding[] {
  const { menu, trail } = session;
  const always = (command: (session: Session) => unknown) => () => {
    // A hover would cover the list that the command may open.
    session.view.dispatch({ effects: closeHoverTooltips });
    command(session);
    return true;
  };
  const inMenu = (command: () => void) => () => menu.value !== undefined && always(command)();
  return [
    { key: 'F12', run: always(goToDefinition), shift: always(findReferences) },
    { key: 'F2', run: always(beginRenaming) },
    { any: (_, event) => isFormatKey(event) && always(formatFile)() },
    { key: 'Mod-Shift-o', run: always(showOutline) },
    { key: 'Mod-.', run: always(showFixes) },
    {
      key: 'Alt-ArrowLeft',
      mac: 'Ctrl--',
      run: () => trail.value.length > 0 && always(() => session.back())(),
    },
    { key: 'F4', run: inMenu(() => session.step(1)), shift: inMenu(() => session.step(-1)) },
    { key: 'Escape', run: inMenu(() => session.closeMenu()) },
  ];
}

export function assist(view: EditorView, shown: () => Shown): Assistance {
  const session = new Session(view, shown);
  const { extension, destroy } = dock(session);
  const offered = Object.values(COMMANDS).map(({ run, ...command }) => ({
    ...command,
    run: () => {
      view.focus();
      void run(session);
    },
  }));
  shown().host.offer?.(offered);
  const features = [completions, signatures, hovers, marks, repairs, clickToDefinition];
  return {
    extension: [
      searching,
      brackets,
      features.map((feature) => feature(session)),
      Prec.high(keymap.of([...keys(session), ...closeBracketsKeymap, ...foldKeymap])),
      extension,
    ],
    destroy,
  };
}
