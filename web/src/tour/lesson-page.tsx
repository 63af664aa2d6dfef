// One lesson: its text and task beside the live program, with the verdict of its checks.
import { batch, untracked, useSignalEffect } from '@preact/signals';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Callout } from '../components/controls';
import { Icon } from '../components/icon';
import type { Files } from './files';
import { Help } from './help';
import { useVerdict } from './judge';
import type { Lesson } from './lesson';
import { lessons } from './lessons';
import { Bench, ExampleBench } from './live/bench';
import { useLive, type Live } from './live/open';
import { pane, PaneSwitch } from './page/frame';
import { Markdown } from './page/markdown';
import type { ProgressStore } from './progress';
import { isRunnable, setupOf, type Fence } from './sections';
import { VerdictStrip } from './verdict';

interface Props {
  lesson: Lesson;
  store: ProgressStore;
}

const setFiles = ({ session }: Live, files: Files) =>
  batch(() => {
    for (const [path, text] of files) session.edit(path, text);
  });

/** Saves each edit, and follows those that another tab saves. */
function useSavedEdits({ lesson: { name, start }, store }: Props, live: Live) {
  useSignalEffect(() => {
    const edits = [...live.files.value].filter(([path, text]) => start.files.get(path) !== text);
    untracked(() => {
      const isSaved = JSON.stringify(edits) === JSON.stringify([...store.of(name).files]);
      if (!isSaved) store.update(name, { files: new Map(edits) });
    });
  });
  useLayoutEffect(() => {
    const follow = () => setFiles(live, new Map([...start.files, ...store.of(name).files]));
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, []);
}

function StorageWarning({ lesson, store }: Props) {
  if (store.unreadable.value.has(lesson.name)) {
    return (
      <Callout tone="warning">
        What was saved for this lesson is damaged, or from a newer tdlab. It is left as it is, so
        new work on this lesson is not being saved.{' '}
        <button type="button" class="link" onClick={() => store.overwrite(lesson.name)}>
          Replace it
        </button>
      </Callout>
    );
  }
  if (!store.atRisk.value) return null;
  return (
    <Callout tone="warning">
      This browser's storage is full or blocked, so your progress will not survive a reload.
    </Callout>
  );
}

function Steps({ lesson, store }: Props) {
  const index = lessons.indexOf(lesson);
  const step = (other: Lesson | undefined, label: string, rel: string) =>
    other && (
      <a
        class="icon-button"
        href={`#${other.name}`}
        rel={rel}
        aria-label={label}
        title={`${label}: ${other.title}`}
      >
        <Icon name="chevron" />
      </a>
    );
  return (
    <nav class="steps" aria-label="Lessons">
      <a href="#">All lessons</a>
      <span class="grow muted">{lesson.part}</span>
      {store.of(lesson.name).solved && (
        <span class="solved-mark" role="img" aria-label="Solved" title="Solved">
          <Icon name="check" />
        </span>
      )}
      {step(lessons[index - 1], 'Previous', 'prev')}
      <span class="muted">
        {index + 1} of {lessons.length}
      </span>
      {step(lessons[index + 1], 'Next', 'next')}
    </nav>
  );
}

/** Give it the lesson's name as its `key`. */
export function LessonPage(props: Props) {
  const { lesson, store } = props;
  const { name, start } = lesson;
  const { files: edits, hints, solved } = store.of(name);
  const live = useLive(start, edits);
  useSavedEdits(props, live);
  const verdict = useVerdict(lesson, live.files);
  useLayoutEffect(() => {
    if (verdict && !verdict.failure && !solved) store.update(name, { solved: true });
  }, [verdict]);

  const [example, setExample] = useState<Fence>();
  const [text, task] = [useRef<HTMLElement>(null), useRef<HTMLElement>(null)];
  useLayoutEffect(() => text.current?.focus(), []);
  const showCode = (fence: Fence | undefined) => {
    setExample(fence);
    pane.value = 'source';
  };
  const showTask = () => {
    setExample(undefined);
    pane.value = 'text';
    task.current?.scrollIntoView({ block: 'start' });
  };
  const prose = useMemo(() => {
    const run = (fence: Fence) =>
      isRunnable(fence) && (
        <button
          type="button"
          class="button"
          title="Run this example"
          onClick={() => showCode(fence)}
        >
          Run
        </button>
      );
    return <Markdown tokens={lesson.prose} footer={run} />;
  }, []);

  return (
    <main class="desk">
      <div class="desk-text">
        <Steps {...props} />
        <StorageWarning {...props} />
        <article ref={text} class="lesson prose scrolls" tabIndex={0} aria-label="Lesson">
          <h1>{lesson.title}</h1>
          {prose}
          <section ref={task} class="task" aria-label="Task">
            <h2>Your task</h2>
            <Markdown tokens={lesson.task} />
            <button
              type="button"
              class={`button primary ${example ? '' : 'only-narrow'}`}
              onClick={() => showCode(undefined)}
            >
              {example ? 'Back to this task' : 'Go to the editor'}
            </button>
            <Help
              lesson={lesson}
              opened={hints}
              open={(hints) => store.update(name, { hints })}
              files={live.files.value}
              setFiles={(files) => {
                const [path] =
                  [...files].find(([path, text]) => live.files.value.get(path) !== text) ?? [];
                if (path) live.session.open.value = { path };
                setFiles(live, files);
                showCode(undefined);
              }}
            />
          </section>
        </article>
      </div>
      <Bench live={live} hidden={example !== undefined} />
      {example && (
        <ExampleBench
          key={example.text}
          setup={{ ...setupOf([example], lesson.title), views: start.views }}
        >
          <Callout tone="accent">
            This is an example from the lesson; change it freely.{' '}
            <button type="button" class="link" onClick={() => setExample(undefined)}>
              Back to your task
            </button>
          </Callout>
        </ExampleBench>
      )}
      {!example && (
        <VerdictStrip
          verdict={verdict}
          isCurrent={verdict?.files === live.files.value}
          isEdited={live.session.isEdited.value}
          next={lessons[lessons.indexOf(lesson) + 1]}
          showTask={showTask}
        />
      )}
      <PaneSwitch text="Lesson" />
    </main>
  );
}
