// The strip that says whether the task is done, and if not, what differs.
import { Code, Prose } from '../components/code';
import { Icon } from '../components/icon';
import { language, routeOf, TRACKS } from './course';
import type { Verdict } from './judge';
import type { Lesson } from './lesson';

interface Props {
  verdict: Verdict | undefined;
  /** Whether the verdict is on the text as it stands. */
  isCurrent: boolean;
  /** Advice waits for a first try, so that it does not give the task away. */
  isEdited: boolean;
  lesson: Lesson;
  showTask: () => void;
}

export function VerdictStrip({ verdict, isCurrent, isEdited, lesson, showTask }: Props) {
  const route = routeOf(lesson);
  const next = route[route.indexOf(lesson) + 1];
  const isLanguage = language.some(({ title }) => title === lesson.part);
  const failure = verdict?.failure;
  const state = !verdict ? 'unknown' : failure ? 'unsolved' : 'solved';
  return (
    <section class="verdict" aria-label="Check" aria-busy={!isCurrent} data-state={state}>
      <div role="status" tabIndex={0}>
        {!verdict && <p class="muted">Checking…</p>}
        {state === 'solved' && (
          <p class="verdict-solved">
            <Icon name="check" /> <b>Solved.</b>{' '}
            {!next && (isLanguage ? 'You know the language.' : `That ends “${lesson.part}”.`)}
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
        <a class="button primary" href={`#${next?.name ?? TRACKS}`}>
          {next ? 'Next lesson' : 'Choose a track'} <Icon name="chevron" />
        </a>
      ) : (
        <button type="button" class="button" onClick={showTask}>
          Show task
        </button>
      )}
    </section>
  );
}
