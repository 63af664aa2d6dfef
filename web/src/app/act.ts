// Runs the actions whose script is fetched on first use.
import { effect, untracked } from '@preact/signals';
import type { Sources } from '../workspace/sources';
import type * as Actions from './actions';
import type { Playground } from './playground';

const LOOK_MS = 1000;

/** A failure, of the fetch or of the action, becomes a notice. */
export function act(playground: Playground, action: (actions: typeof Actions) => unknown) {
  return playground.attempt(async () => action(await import('./actions')));
}

export async function findRoot(playground: Playground, sources: Sources): Promise<void> {
  await (await import('./actions')).findRoot(playground, sources);
}

/** Reads the workspace's folder whenever the page gains the focus or its server sees a change, and any tab's missing text. */
export function keepReading(playground: Playground): void {
  const refresh = () => {
    if (playground.workspace.folder === undefined) return;
    void act(playground, (it) => it.refreshFolder(playground));
  };
  addEventListener('focus', refresh);
  refresh();
  effect(() => {
    const changes = playground.sources.value.folder.value?.changes;
    if (!changes) return undefined;
    let [seen, isWanted] = [undefined as string | undefined, true];
    const look = async () => {
      const now = document.hidden ? seen : await changes().catch(() => undefined);
      if (!isWanted) return;
      if (now !== undefined && now !== seen) refresh();
      seen = now;
      // A server that has stopped is asked less often.
      setTimeout(() => void look(), now === undefined ? 10 * LOOK_MS : LOOK_MS);
    };
    void look();
    return () => (isWanted = false);
  });
  effect(() => {
    const { tab } = playground.workspace;
    if (playground.hasShownText || playground.sources.value.held.value) return;
    untracked(() => void act(playground, (it) => it.fillTab(playground, tab)));
  });
}
