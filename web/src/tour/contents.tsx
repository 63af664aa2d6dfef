// The tour's first page: what it is, where the learner has got to, the language, and the tracks after it.
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Prose } from '../components/code';
import { Callout } from '../components/controls';
import { Icon } from '../components/icon';
import { further, language, resumeAt, routeOf, tracks, TRACKS, type Part } from './course';
import { Forget } from './forget';
import { faults, lessons } from './lessons';
import type { ProgressStore } from './progress';

function Lessons({ part, store }: { part: Part; store: ProgressStore }) {
  const rows = part.lessons.map((lesson) => {
    const { solved, files } = store.of(lesson.name);
    return (
      <li>
        <a href={`#${lesson.name}`}>
          <span class="muted number">{routeOf(lesson).indexOf(lesson) + 1}</span>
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
  return <ol>{rows}</ol>;
}

function Track({ part, store }: { part: Part; store: ProgressStore }) {
  const next = part.lessons.find(({ name }) => !store.of(name).solved);
  const verb = part.lessons.some(({ name }) => store.of(name).savedAt > 0) ? 'Continue' : 'Start';
  return (
    <section class="part track" aria-label={part.title}>
      <h3>{part.title}</h3>
      <p class="muted">
        <Prose text={part.track ?? ''} />
      </p>
      <Lessons part={part} store={store} />
      {next ? (
        <a class="button" href={`#${next.name}`}>
          {verb} this track <Icon name="chevron" />
        </a>
      ) : (
        <p class="solved-mark">Finished</p>
      )}
    </section>
  );
}

function Resume({ store }: { store: ProgressStore }) {
  const solved = lessons.filter(({ name }) => store.of(name).solved).length;
  const hasBegun = lessons.some(({ name }) => store.of(name).savedAt > 0);
  const next = resumeAt(store);
  const [href, label] = next
    ? [`#${next.name}`, hasBegun ? `Continue: ${next.title}` : 'Start the tour']
    : solved < lessons.length
      ? [`#${TRACKS}`, 'Choose a track']
      : ['../', 'Open the playground'];
  return (
    <p class="resume">
      <a class="button primary" href={href}>
        {label} <Icon name="chevron" />
      </a>
      {hasBegun ? (
        <span class="muted">
          {solved} of {lessons.length} solved
        </span>
      ) : (
        <a href={`#${TRACKS}`}>I know the language</a>
      )}
    </p>
  );
}

/** `address` names no lesson. It may be empty, or that of the tracks. */
export function Contents({ store, address }: { store: ProgressStore; address: string }) {
  const choice = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (address !== TRACKS) return;
    choice.current?.focus({ preventScroll: true });
    choice.current?.scrollIntoView({ block: 'start' });
  }, [address]);
  return (
    <main class="scrolls">
      {address && address !== TRACKS && (
        <Callout tone="warning">There is no lesson “{address}”. These are all of them.</Callout>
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
            and operations. Learn it in short lessons, and then make something with it. Each lesson
            has a task, which is checked as you type.
          </p>
          <p>There is nothing to install, and your progress is kept in this browser.</p>
          <Resume store={store} />
        </div>
        <h2>The language</h2>
        <div class="parts">
          {language.map((part) => (
            <section class="part">
              <h3>{part.title}</h3>
              <Lessons part={part} store={store} />
            </section>
          ))}
        </div>
        <h2 ref={choice} tabIndex={-1}>
          Make something
        </h2>
        <p class="muted">Choose a track. Each needs only the language.</p>
        <div class="parts">
          {tracks.map((part) => (
            <Track part={part} store={store} />
          ))}
        </div>
        {further.map((part) => (
          <>
            <h2>{part.title}</h2>
            <div class="parts">
              <div class="part">
                <Lessons part={part} store={store} />
              </div>
            </div>
          </>
        ))}
        <Forget store={store} />
      </div>
    </main>
  );
}
