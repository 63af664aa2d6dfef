// What can be asked of the editor by name: by its bar of buttons, or by the page's palette.
import { nextDiagnostic } from '@codemirror/lint';
import { startSearching } from '../search';
import { showFixes } from './fixes';
import { formatFile } from './format';
import { toggleHints } from './marks';
import { findReferences, goToDefinition, showOutline } from './navigate';
import { beginRenaming } from './rename';
import type { Session } from './session';

export interface EditorCommand {
  title: string;
  /** The key that does the same. */
  key?: string;
  run: (session: Session) => unknown;
}

export const COMMANDS = {
  format: { title: 'Format the file', key: 'Shift+Alt+F', run: formatFile },
  outline: { title: 'Go to a symbol', key: 'Mod+Shift+O', run: showOutline },
  definition: { title: 'Go to the definition', key: 'F12', run: goToDefinition },
  references: { title: 'List the references', key: 'Shift+F12', run: findReferences },
  rename: { title: 'Rename the symbol', key: 'F2', run: beginRenaming },
  fixes: { title: 'Show the quick fixes', key: 'Mod+.', run: showFixes },
  problem: { title: 'Go to the next problem', key: 'F8', run: ({ view }) => nextDiagnostic(view) },
  find: { title: 'Find and replace', key: 'Mod+F', run: ({ view }) => startSearching(view) },
  hints: { title: 'Show or hide the names of template arguments', run: toggleHints },
} satisfies Record<string, EditorCommand>;
