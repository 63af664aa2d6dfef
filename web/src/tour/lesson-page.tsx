// One lesson: its text and task beside the live program, with the verdict of its checks.
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Callout } from '../components/controls';
import { Icon } from '../components/icon';
import { routeOf } from './course';
import { Draft } from './draft';
import { EarlierAnswers } from './earlier-answers';
import { Help } from './help';
import { useVerdict } from './judge';
import { exampleOf, type Lesson } from './lesson';
import { Bench, ExampleBench } from './live/bench';
import { useLive } from './live/open';
import { pane, PaneSwitch } from './page/frame';
import { Markdown } from '../components/markdown/markdown';
import type { Fence } from '../components/markdown/tokens';
import { lessonExampleName, type ProgressStore } from './progress';
import { isRunnable, runnableIn } from './sections';
import { VerdictStrip } from './verdict';

interface Props {
  lesson: Lesson;
  store: ProgressStore;
}

function Steps({ lesson, store }: Props) {
  const route = routeOf(lesson);
  const index = route.indexOf(lesson);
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
      {step(route[index - 1], 'Previous', 'prev')}
      <span class="muted">
        {index + 1} of {route.length}
      </span>
      {step(route[index + 1], 'Next', 'next')}
    </nav>
  );
}

function nameOf({ name, prose }: Lesson, example: Fence): string {
  const index = runnableIn(prose).findIndex(({ text }) => text === example.text);
  return lessonExampleName(name, index + 1);
}

/** Give it the lesson's name as its `key`. */
export function LessonPage(props: Props) {
  const { lesson, store } = props;
  const { name, start } = lesson;
  const { hints, solved } = store.of(name);
  const draft = useMemo(() => new Draft(store, name, start.files, lesson.solution.files), []);
  const live = useLive(start, draft);
  const verdict = useVerdict(lesson, live);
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
  /** Turns to the task's editor, at the first file that `replace` changes. */
  const showReplaced = (replace: () => void) => {
    const before = draft.files;
    replace();
    const [path] = [...draft.files].find(([path, text]) => before.get(path) !== text) ?? [];
    if (path) live.session.open.value = { path };
    showCode(undefined);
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
              draft={draft}
              showReplaced={showReplaced}
            />
          </section>
          {lesson.afterwards.length > 0 && (
            <section class="afterwards" aria-label="Afterwards">
              <Markdown tokens={lesson.afterwards} />
            </section>
          )}
          <EarlierAnswers draft={draft} />
        </article>
      </div>
      <Bench live={live} hidden={example !== undefined} />
      {example && (
        <ExampleBench
          key={example.text}
          store={store}
          name={nameOf(lesson, example)}
          setup={exampleOf(lesson, example)}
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
          lesson={lesson}
          showTask={showTask}
        />
      )}
      <PaneSwitch text="Lesson" />
    </main>
  );
}
