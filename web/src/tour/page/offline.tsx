// Keeps the site for use offline from a visit to the tour or the reference, and tells of a new release.
import { signal } from '@preact/signals';
import { Callout } from '../../components/controls';
import { NEW_RELEASE, workOffline } from '../../engine/offline';
import { connection } from '../live/open';

const hasNewRelease = signal(false);

/** Waits for the evaluator's module, which a learner needs first. */
export function keepOffline(): void {
  const stop = connection.isReady.subscribe((isReady) => {
    if (!isReady) return;
    stop();
    workOffline('../', () => (hasNewRelease.value = true));
  });
  connection.prepare();
}

export function ReleaseNotice() {
  if (!hasNewRelease.value) return null;
  return (
    <div role="alert">
      <Callout tone="accent">
        {NEW_RELEASE}{' '}
        <button type="button" class="link" onClick={() => location.reload()}>
          Reload
        </button>
      </Callout>
    </div>
  );
}
