// The button that forgets all progress and edits. It asks first, and can then be undone.
import { useState } from 'preact/hooks';
import { Dialog } from '../components/dialog';
import type { ProgressStore } from './progress';

export function Forget({ store }: { store: ProgressStore }) {
  const [isAsking, setAsking] = useState(false);
  const [undo, setUndo] = useState<() => void>();
  if (!store.hasWork && !undo) return null;

  const forget = () => {
    const takeBack = store.clear();
    setUndo(() => takeBack);
    setAsking(false);
  };
  return (
    <>
      <button type="button" class="link" onClick={store.hasWork ? () => setAsking(true) : undo}>
        {store.hasWork ? 'Forget my progress and edits…' : 'Forgotten. Undo'}
      </button>
      {isAsking && (
        <Dialog title="Forget your progress and edits?" onClose={() => setAsking(false)}>
          <p class="question">
            Every lesson becomes unsolved, and all that you typed in the tour and the reference is
            removed from this browser. Your work in the playground stays.
          </p>
          <p class="answers">
            <button type="button" class="button" autofocus onClick={() => setAsking(false)}>
              Keep them
            </button>
            <button type="button" class="button primary" onClick={forget}>
              Forget them
            </button>
          </p>
        </Dialog>
      )}
    </>
  );
}
