// Starts the evaluation of a lesson's or an example's files, to be shown beside its text.
import { computed, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { Session } from '../../embed/session';
import { Connection } from '../../engine/connection';
import { workspaceOf, type Files, type Setup } from '../files';

/** All the programs of a page share one worker. */
export const connection = new Connection();

export interface Live {
  session: Session;
  /** The files as edited. */
  files: ReadonlySignal<Files>;
  /** The id of the open view. */
  view: Signal<string>;
  offered: readonly string[];
}

function open(setup: Setup, edits: Files | undefined): Live {
  const editable = new Map(
    [...new Map([...setup.files, ...(edits ?? [])])].map(([path, text]) => [
      path,
      { original: setup.files.get(path) ?? text, text: signal(text) },
    ]),
  );
  const files = computed(
    () => new Map([...editable].map(([path, { text }]) => [path, text.value])),
  );
  const view = signal(setup.views[0] ?? 'records');
  const session = new Session(
    {
      get view() {
        return view.value;
      },
      theme: 'auto',
      readOnly: false,
      errors: undefined,
      workspace: computed(() => workspaceOf({ ...setup, files: files.value })),
      viewOptions: setup.options,
      editable,
    },
    connection,
  );
  return { session, files, view, offered: setup.views };
}

/** Keeps a program live for as long as its component is drawn, which `setup` must outlast. */
export function useLive(setup: Setup, edits?: Files): Live {
  const live = useMemo(() => open(setup, edits), []);
  useLayoutEffect(() => () => live.session.close(), []);
  return live;
}
