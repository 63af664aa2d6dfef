// The strip that says whether the task is done, and if not, what differs.
import { Code, Prose } from '../components/code';
import { Icon } from '../components/icon';
import type { Verdict } from './judge';
import type { Lesson } from './lesson';

interface Props {
  verdict: Verdict | undefined;
  /** Whether the verdict is on the text as it stands. */
  isCurrent: boolean;
  /** Advice waits for a first try, so that it does not give the task away. */
  isEdited: boolean;
  next: Lesson | undefined;
  showTask: () => void;
}

export function VerdictStrip({ verdict, isCurrent, isEdited, next, showTask }: Props) {
  const failure = verdict?.failure;
  const state = !verdict ? 'unknown' : failure ? 'unsolved' : 'solved';
  return (
    <section class="verdict" aria-label="Check" aria-busy={!isCurrent} data-state={state}>
      <div role="status" tabIndex={0}>
        {!verdict && <p class="muted">Checking…</p>}
        {state === 'solved' && (
          <p class="verdict-solved">
            <Icon name="check" /> <b>Solved.</b> {!next && 'That was the last lesson.'}
          </p>
        )}
        {failure && (
          <p>
            <b>Not yet.</b>{' '}
            {failure.added && (
              <>
                The check adds <Code text={failure.added} /> to your program.{' '}
              </>
            )}
            <Prose text={failure.message} />
          </p>
        )}
        {isEdited && failure?.advice && (
          <p class="muted">
            <Prose text={failure.advice} />
          </p>
        )}
      </div>
      {state === 'solved' ? (
        <a class="button primary" href={`#${next?.name ?? ''}`}>
          {next ? 'Next lesson' : 'All lessons'} <Icon name="chevron" />
        </a>
      ) : (
        <button type="button" class="button" onClick={showTask}>
          Show task
        </button>
      )}
    </section>
  );
}
