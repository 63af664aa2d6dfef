// All that the palette offers: the page's commands and the editor's, and things that can be opened.
import { batch } from '@preact/signals';
import type { Language, RecordKind } from '#wasm';
import { LANGUAGES } from '../../engine/languages';
import { quoted } from '../../engine/query';
import { selectionOf } from '../../views/records/text/links';
import { views } from '../../views/registry';
import { openExample } from '../../workspace/example';
import { examples } from '../../workspace/examples';
import { folderOf, isTemplate, nameOf } from '../../workspace/paths';
import { openFile, openSaved } from '../actions';
import { commandsOf, type Command } from '../commands';
import type { Playground } from '../playground';
import { placeView, showView } from '../results/choice';
import { realSources } from './real-sources';

export interface Entry extends Pick<Command, 'title' | 'detail' | 'keys'> {
  /** A word for what it is, such as "View". A command has none. */
  kind?: string;
  run: () => unknown;
}

const MOST_RECORDS = 20;

export const viewEntries = (playground: Playground): Entry[] =>
  views.map(({ id, title, summary }) => ({
    kind: 'View',
    title,
    detail: summary,
    run: () => showView(playground, id),
  }));

export const besideEntries = (playground: Playground): Entry[] =>
  views.map(({ id, title, summary }) => ({
    kind: 'Second view',
    title,
    detail: summary,
    run: () => placeView(playground, 'second', id),
  }));

function commandEntries(playground: Playground): Entry[] {
  const commands = commandsOf(playground);
  const offered = Object.values(commands).filter(({ isOffered = true }) => isOffered);
  // The editor's features know only TableGen.
  const editing = isTemplate(playground.workspace.tab) ? [] : playground.editorCommands.value;
  return [
    ...offered.filter((command) => command !== commands.palette),
    ...editing.map(({ title, key, run }) => ({
      kind: 'Editor',
      title,
      keys: key === undefined ? [] : [key],
      run: () => {
        playground.pane.value = 'source';
        // It may put the focus in the editor, which cannot have it until the dialog has gone.
        requestAnimationFrame(run);
      },
    })),
  ];
}

/** What is at hand, in the order in which it is offered before anything is typed. */
export function entriesAtHand(playground: Playground): Entry[] {
  const files = playground.sources.value.paths().map((path) => ({
    kind: 'File',
    title: nameOf(path),
    detail: folderOf(path),
    run: () => openFile(playground, path),
  }));
  const languages = Object.entries(LANGUAGES).map(([language, title]) => ({
    kind: 'Language',
    title,
    run: () => playground.setLanguage(language as Language),
  }));
  return [
    ...commandEntries(playground),
    ...viewEntries(playground),
    ...files,
    { title: 'Tour', detail: 'Learn TableGen', run: () => location.assign('./tour/') },
    {
      title: 'Reference',
      detail: 'Every statement, operator and error',
      run: () => location.assign('./reference/'),
    },
    ...examples.map((example) => ({
      kind: 'Example',
      title: example.title,
      detail: views.find(({ id }) => id === example.view)?.title,
      run: () => playground.open(openExample(example)),
    })),
    ...realSources.map(({ title, kind, origin, open }) => ({
      kind,
      title,
      detail: origin,
      run: () => open(playground),
    })),
    ...languages,
    ...besideEntries(playground),
  ];
}

/** The saved workspaces and the lessons, which take a moment to list. */
export async function laterEntries(playground: Playground): Promise<Entry[]> {
  const [{ saved }, { lessons }] = await Promise.all([
    playground.keeper.list(),
    // Offline and with no copy of the tour, a lesson could not be opened either.
    import('../../tour/lessons').catch(() => ({ lessons: [] })),
  ]);
  const others = saved.filter(({ id }) => id !== playground.workspace.id);
  return [
    ...others.map((listed) => ({
      kind: 'Your work',
      title: listed.title,
      detail: listed.origin,
      run: () => openSaved(playground, listed),
    })),
    ...lessons.map(({ name, title, part }) => ({
      kind: 'Lesson',
      title,
      detail: part,
      run: () => location.assign(`./tour/#${name}`),
    })),
  ];
}

/** The record of just that name, then those whose names hold it, with the user's own first. */
export async function recordEntries(playground: Playground, name: string): Promise<Entry[]> {
  const { good, latest } = playground.project.peek().state.peek();
  const results = good ?? latest;
  if (!results) return [];
  const holding = /^\w*$/.test(name) ? [false, true] : [];
  const searches = [
    ...(name ? [{ text: `name:${quoted(name)}`, included: true }] : []),
    ...holding.map((included) => ({ text: name && `*${name}*`, included })),
  ];
  const kinds: RecordKind[] = ['def', 'class'];
  const asked = searches.flatMap((search) =>
    kinds.map((kind) => results.query('recordRows', 0, MOST_RECORDS, { kind, ...search })),
  );
  const found = new Map<string, Entry>();
  for (const answer of await Promise.allSettled(asked)) {
    if (answer.status === 'rejected') continue;
    const { kind, rows } = answer.value;
    for (const row of rows) {
      const selection = selectionOf(kind, row.name);
      const run = () =>
        batch(() => {
          playground.setOption('records.selected', selection);
          showView(playground, 'records');
        });
      const detail = row.parents.map((parent) => parent.name).join(', ');
      found.set(selection, {
        kind: kind === 'def' ? 'Def' : 'Class',
        title: row.name,
        detail,
        run,
      });
    }
  }
  return [...found.values()];
}
