// Runs the actions whose script is fetched on first use.
import { effect, untracked } from '@preact/signals';
import type { Sources } from '../workspace/sources';
import type * as Actions from './actions';
import type { Playground } from './playground';

/** A failure, of the fetch or of the action, becomes a notice. */
export function act(playground: Playground, action: (actions: typeof Actions) => unknown) {
  return playground.attempt(async () => action(await import('./actions')));
}

export async function findRoot(playground: Playground, sources: Sources): Promise<void> {
  await (await import('./actions')).findRoot(playground, sources);
}

/** Reads the workspace's folder whenever the page gains the focus, and any tab's missing text. */
export function keepReading(playground: Playground): void {
  const refresh = () => {
    if (playground.workspace.folder === undefined) return;
    void act(playground, (it) => it.refreshFolder(playground));
  };
  addEventListener('focus', refresh);
  refresh();
  effect(() => {
    const { tab } = playground.workspace;
    if (playground.hasShownText || playground.sources.value.held.value) return;
    untracked(() => void act(playground, (it) => it.fillTab(playground, tab)));
  });
}
