// The tour's first page: what it is, where the learner has got to, and every lesson by part.
import { Prose } from '../components/code';
import { Callout } from '../components/controls';
import { Icon } from '../components/icon';
import { Forget } from './forget';
import type { Lesson } from './lesson';
import { faults, lessons } from './lessons';
import type { ProgressStore } from './progress';

/** The lesson last worked on or, if that is solved, the next that is not. */
function resumeAt(store: ProgressStore): Lesson | undefined {
  const times = lessons.map(({ name }) => store.of(name).savedAt);
  const last = times.indexOf(Math.max(...times));
  return [...lessons.slice(last), ...lessons].find(({ name }) => !store.of(name).solved);
}

function Part({ part, store }: { part: string; store: ProgressStore }) {
  const rows = lessons.map((lesson, index) => {
    if (lesson.part !== part) return null;
    const { solved, files } = store.of(lesson.name);
    return (
      <li>
        <a href={`#${lesson.name}`}>
          <span class="muted number">{index + 1}</span>
          <span class="grow">{lesson.title}</span>
          {solved && (
            <span class="solved-mark" role="img" aria-label="Solved">
              <Icon name="check" />
            </span>
          )}
          {!solved && files.size > 0 && <span class="muted">Begun</span>}
        </a>
      </li>
    );
  });
  return (
    <section class="part">
      <h2>{part}</h2>
      <ol>{rows}</ol>
    </section>
  );
}

/** `missing` is a lesson that the address named, and that does not exist. */
export function Contents({ store, missing }: { store: ProgressStore; missing: string }) {
  const solved = lessons.filter(({ name }) => store.of(name).solved).length;
  const hasBegun = lessons.some(({ name }) => store.of(name).savedAt > 0);
  const next = resumeAt(store);
  return (
    <main class="scrolls">
      {missing && (
        <Callout tone="warning">There is no lesson “{missing}”. These are all of them.</Callout>
      )}
      {faults.map((fault) => (
        <Callout tone="error">
          A lesson could not be read. <Prose text={fault} />
        </Callout>
      ))}
      <div class="contents">
        <div class="prose">
          <h1>A tour of TableGen</h1>
          <p>
            TableGen is the language in which LLVM, Clang and MLIR describe instructions, intrinsics
            and operations. These {lessons.length} short lessons take you from your first record to
            reading a real target. Each has a task, which is checked as you type.
          </p>
          <p>There is nothing to install, and your progress is kept in this browser.</p>
          <p class="resume">
            {next ? (
              <a class="button primary" href={`#${next.name}`}>
                {hasBegun ? `Continue: ${next.title}` : 'Start the tour'} <Icon name="chevron" />
              </a>
            ) : (
              <a class="button primary" href="../">
                Open the playground <Icon name="chevron" />
              </a>
            )}
            {hasBegun && (
              <span class="muted">
                {solved} of {lessons.length} solved
              </span>
            )}
          </p>
        </div>
        <div class="parts">
          {[...new Set(lessons.map(({ part }) => part))].map((part) => (
            <Part part={part} store={store} />
          ))}
        </div>
        <Forget store={store} />
      </div>
    </main>
  );
}
