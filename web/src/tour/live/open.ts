// Starts the evaluation of a lesson's or an example's files, to be shown beside its text.
import { batch, computed, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { Session } from '../../embed/session';
import { Connection } from '../../engine/connection';
import type { Draft } from '../draft';
import { workspaceOf, type Files, type Setup } from '../files';

/** All the programs of a page share one worker. */
export const connection = new Connection();

export interface Live {
  session: Session;
  /** Where its edits are kept. */
  draft: Draft;
  /** The files as edited. */
  files: ReadonlySignal<Files>;
  /** The id of the open view. */
  view: Signal<string>;
  offered: readonly string[];
}

function open(setup: Setup, draft: Draft): Live {
  const editable = new Map(
    [...draft.files].map(([path, text]) => [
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
  if (setup.opens) session.open.value = { path: setup.opens };
  return { session, draft, files, view, offered: setup.views };
}

/** Keeps a program live for as long as its component is drawn, which the arguments must outlast. */
export function useLive(setup: Setup, draft: Draft): Live {
  const live = useMemo(() => open(setup, draft), []);
  useLayoutEffect(() => {
    const { session, files } = live;
    const stopSaving = files.subscribe((edited) =>
      batch(() => edited.forEach((text, path) => draft.edit(path, text))),
    );
    // The draft also changes by its buttons, and in other tabs.
    const stopFollowing = computed(() => draft.files).subscribe((saved) =>
      batch(() => saved.forEach((text, path) => session.edit(path, text))),
    );
    return () => {
      stopSaving();
      stopFollowing();
      session.close();
    };
  }, []);
  return live;
}
