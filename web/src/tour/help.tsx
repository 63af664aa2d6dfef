// A task's hints, opened one at a time, and after them its solution.
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Draft } from './draft';
import type { Lesson } from './lesson';
import { Markdown } from '../components/markdown/markdown';

interface Props {
  lesson: Lesson;
  opened: number;
  open: (count: number) => void;
  draft: Draft;
  /** Makes a change to the draft, and shows it. */
  showReplaced: (replace: () => void) => void;
}

/** Puts the solution in the editor, and can bring back what was there. */
function UseSolution({ draft, showReplaced }: Pick<Props, 'draft' | 'showReplaced'>) {
  const isUndo = draft.isSolution && draft.setAside.length > 0;
  const press = () => showReplaced(() => (isUndo ? draft.bringBack() : draft.useSolution()));
  return (
    <p>
      <button type="button" class="button" onClick={press}>
        {isUndo ? 'Bring back my text' : 'Put it in the editor'}
      </button>
    </p>
  );
}

export function Help({ lesson, opened, open, draft, showReplaced }: Props) {
  const { hints, solution } = lesson;
  const list = useRef<HTMLDivElement>(null);
  const asked = useRef(false);
  useLayoutEffect(() => {
    const newest = list.current?.lastElementChild;
    if (!asked.current || !(newest instanceof HTMLElement)) return;
    asked.current = false;
    newest.focus({ preventScroll: true });
    newest.scrollIntoView({ block: 'nearest' });
  }, [opened]);
  const openNext = () => {
    asked.current = true;
    open(opened + 1);
  };
  return (
    <>
      <div ref={list}>
        {hints.slice(0, opened).map((hint, index) => (
          <div class="hint" tabIndex={-1}>
            <h3>Hint {index + 1}</h3>
            <Markdown tokens={hint} />
          </div>
        ))}
        {opened > hints.length && (
          <div class="hint" tabIndex={-1}>
            <h3>One solution</h3>
            <Markdown tokens={solution.prose} />
            <UseSolution {...{ draft, showReplaced }} />
          </div>
        )}
      </div>
      {opened <= hints.length && (
        <button type="button" class="button" onClick={openNext}>
          {opened < hints.length
            ? `Show hint ${opened + 1} of ${hints.length}`
            : 'Show the solution'}
        </button>
      )}
    </>
  );
}
