// Says so when the edits to a task or an example are not being saved.
import { Callout } from '../../components/controls';
import type { Draft } from '../draft';

export function StorageWarning({ draft: { store, name } }: { draft: Draft }) {
  if (store.unreadable.value.has(name)) {
    return (
      <Callout tone="warning">
        What was saved here is damaged, or from a newer tdlab. It is left as it is, so new edits are
        not being saved.{' '}
        <button type="button" class="link" onClick={() => store.overwrite(name)}>
          Replace it
        </button>
      </Callout>
    );
  }
  if (!store.atRisk.value) return null;
  return (
    <Callout tone="warning">
      This browser's storage is full or blocked, so your work will not survive a reload.
    </Callout>
  );
}
