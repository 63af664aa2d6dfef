// Runs a lesson's checks on each pause in typing, in a project of their own.
import { useComputed, useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { packedHeader } from '../engine/headers';
import { Project, Superseded, type Outcome, type Program } from '../engine/project';
import { messageOf } from '../workspace/origins/trouble';
import { programOf } from '../workspace/workspace';
import { check, type Failure } from './check/check';
import { workspaceOf, type Files } from './files';
import type { Lesson } from './lesson';
import { connection, type Live } from './live/open';

const PAUSE_MS = 300;

export interface Verdict {
  /** What was checked. */
  files: Files;
  failure: Failure | undefined;
}

const notRun = (reason: string): Failure => ({
  message: `The check could not be run: ${reason}.`,
  advice: '',
  added: '',
});

function outcomeOf(project: Project, program: Program, signal: AbortSignal): Promise<Outcome> {
  signal.throwIfAborted();
  project.evaluate(program);
  let stop: (() => void) | undefined;
  return new Promise<Outcome>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(new Superseded()));
    stop = project.state.subscribe(({ latest, activity }) => {
      if (latest?.program === program) resolve(latest);
      else if (activity.kind === 'crashed') reject(new Error(activity.message));
    });
  }).finally(() => stop?.());
}

/** The newest verdict, which stays while the next is on its way. */
export function useVerdict(lesson: Lesson, { files: edited, session }: Live) {
  const verdict = useSignal<Verdict>();
  const language = session.language.value ?? lesson.start.language;
  const isStopped = useComputed(
    () => session.project.value.state.value.activity.kind === 'crashed',
  ).value;
  useLayoutEffect(() => {
    if (isStopped) {
      verdict.value = { files: edited.peek(), failure: notRun('the evaluator has stopped') };
      return;
    }
    // The editor's own project tells the learner if headers cannot be had.
    const project = new Project(connection, (path) => packedHeader(path).catch(() => undefined));
    const judge = async (files: Files, signal: AbortSignal) => {
      const evaluate = (files: Files) =>
        outcomeOf(project, programOf(workspaceOf({ ...lesson.start, files, language })), signal);
      const failure = await check(lesson.checks, files, evaluate).catch((error: unknown) =>
        notRun(messageOf(error)),
      );
      if (!signal.aborted) verdict.value = { files, failure };
    };
    let cancel: (() => void) | undefined;
    const stop = edited.subscribe((files) => {
      const running = new AbortController();
      const timer = setTimeout(() => void judge(files, running.signal), cancel ? PAUSE_MS : 0);
      cancel?.();
      cancel = () => {
        clearTimeout(timer);
        running.abort();
      };
    });
    return () => {
      stop();
      cancel?.();
      project.close();
    };
  }, [language, isStopped]);
  return verdict.value;
}
