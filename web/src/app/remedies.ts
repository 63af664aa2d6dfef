// The button that goes with each kind of trouble in getting a file.
import { HEADERS_RELEASE } from '../workspace/origins/headers';
import { allowHost, host } from '../workspace/origins/host';
import type { Remedy } from '../workspace/origins/trouble';
import type { Playground } from './playground';

/** `again` repeats what failed. */
export function remedyFor(playground: Playground, remedy: Remedy, again: () => unknown) {
  const allow = () => {
    allowHost();
    void again();
  };
  const fetchHeaders = () => {
    playground.keeper.adjust({ ...playground.workspace, headers: HEADERS_RELEASE });
    allow();
  };
  const reopen = () =>
    void playground.attempt(async () => {
      const { reopenFolder } = await import('./actions/folder');
      await reopenFolder(playground, again);
    });
  return {
    retry: { label: 'Try again', run: () => void again() },
    allow: { label: `Fetch from ${host}`, run: allow },
    headers: { label: `Fetch headers from ${host}`, run: fetchHeaders },
    reopen: { label: 'Open it again', run: reopen },
  }[remedy];
}
