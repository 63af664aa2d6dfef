// The checker of the page and of the tests: finds the first way in which a program misses its task.
import type { Files } from '../files';
import { differenceFrom } from './claim';
import { Difference, type Evaluated } from './records';
import type { Block } from './syntax';
import type { Names } from './value';
import { describeProblem } from './wording';

export interface Failure {
  /** What differs, with code in backticks. */
  message: string;
  /** The teacher's words on this check; may be empty. */
  advice: string;
  /** What the check had put after the learner's text; may be empty. */
  added: string;
}

/** The first error that the block does not ask for. */
function strayError(
  { checks, added }: Block,
  { summary }: Evaluated,
): Omit<Failure, 'added'> | undefined {
  const error = summary.problems.find(
    ({ severity, code }) =>
      severity === 'error' && !checks.some((each) => each.kind === 'problem' && each.code === code),
  );
  if (!error) return undefined;
  const foreseen = checks.find((each) => each.kind === 'no-problem' && each.code === error.code);
  // The learner cannot see the lines that were added.
  const { cause } = error;
  const where = cause && !added ? ` in line ${cause.start.line + 1} of ${cause.path}` : '';
  return { message: describeProblem(error, where), advice: foreseen?.advice ?? '' };
}

/** The first check of one block that fails. */
export async function differenceIn(block: Block, evaluated: Evaluated) {
  // Records are missing after an error in the text, so that goes first. A finding can wait.
  const stray = strayError(block, evaluated);
  if (stray && evaluated.summary.failed) return stray;
  const names: Names = new Map(block.freeNames.map((name) => [name, undefined]));
  for (const check of block.checks) {
    const message = await differenceFrom(check, evaluated, names).catch((error: unknown) => {
      if (error instanceof Difference) return error.message;
      throw error;
    });
    if (message) return { message, advice: check.advice };
  }
  return stray;
}

/** Undefined if the files pass every block. `evaluate` takes the first of its files as the root. */
export async function check(
  blocks: readonly Block[],
  files: Files,
  evaluate: (files: Files) => Promise<Evaluated>,
): Promise<Failure | undefined> {
  // An error of the learner's own must not be blamed on the lines that a block adds.
  const asWritten = blocks[0]?.added === '' ? [] : [{ added: '', freeNames: [], checks: [] }];
  const [[root, text] = ['', '']] = files;
  for (const block of [...asWritten, ...blocks]) {
    const { added } = block;
    const program = added ? new Map(files).set(root, `${text}\n${added}`) : files;
    const failure = await differenceIn(block, await evaluate(program));
    if (failure) return { ...failure, added: added.trim() };
  }
  return undefined;
}
