// Has the worker evaluate the pinned baseline, a slice at a time, while the view is open.
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Pinned } from '#wasm';
import { Superseded, type Results } from '../../engine/project';

/** The option that holds the baseline, as JSON. */
export const BASELINE = 'diff.baseline';

/** `key` names the baseline in the questions that compare with it. */
export type Baseline =
  | { kind: 'none' }
  | { kind: 'working' }
  | { kind: 'ready'; key: number }
  | { kind: 'failed'; message: string };

/** Answers are remembered by their questions, so each that changes the worker takes a new number. */
let serial = 0;

/** Each project's last baseline, which the worker still has when the view is opened again. */
const handed = new WeakMap<object, { text: string; key: number }>();

function keyOf({ project }: Results, text: string): number {
  const last = handed.get(project);
  const key = last?.text === text ? last.key : ++serial;
  handed.set(project, { text, key });
  return key;
}

/** The present files and settings, as the option holds them. */
export async function pinnedNow(results: Results): Promise<string> {
  return JSON.stringify(await results.query('pinnedNow'));
}

async function hand(results: Results, key: number, text: string): Promise<void> {
  try {
    const pinned = JSON.parse(text) as Pinned | null;
    if (!pinned) throw new TypeError('it is empty');
    await results.query('setBaseline', ++serial, key, pinned);
  } catch (cause) {
    if (cause instanceof Superseded) throw cause;
    throw new Error('the stored baseline cannot be read', { cause });
  }
}

async function evaluate(
  results: Results,
  key: number,
  text: string,
  isWanted: () => boolean,
  onWork: () => void,
): Promise<void> {
  while (isWanted()) {
    const step = await results.query('runBaseline', ++serial, key);
    if (step?.kind === 'done' || !isWanted()) return;
    onWork();
    if (!step) {
      await hand(results, key, text);
    } else if (step.kind === 'needs') {
      await results.query('supplyBaseline', ++serial, step.path, await results.include(step.path));
    }
  }
}

export function useBaseline(results: Results, text: string): Baseline {
  const key = keyOf(results, text);
  const [state, setState] = useState<{ key: number; baseline: Baseline }>();

  // New results may come from a fresh worker, so each asks whether the baseline is still there.
  useLayoutEffect(() => {
    if (!text) return;
    let isWanted = true;
    const settle = (baseline: Baseline) => {
      if (!isWanted) return;
      setState((before) =>
        before?.key === key && before.baseline.kind === baseline.kind ? before : { key, baseline },
      );
    };
    const onWork = () => settle({ kind: 'working' });
    evaluate(results, key, text, () => isWanted, onWork).then(
      () => settle({ kind: 'ready', key }),
      (error: unknown) => {
        if (error instanceof Superseded || !(error instanceof Error)) return;
        settle({ kind: 'failed', message: error.message });
      },
    );
    return () => void (isWanted = false);
  }, [results, key]);

  if (!text) return { kind: 'none' };
  return state?.key === key ? state.baseline : { kind: 'working' };
}

/** Gives the worker's memory for the baseline back. */
export function freeBaseline(results: Results): Promise<void> {
  return results.query('setBaseline', ++serial, 0, undefined);
}
