// Every lesson must be failed by its start and its wrong answers, and passed by its right ones.
import { describe, expect, test } from 'vitest';
import { check } from '../../web/src/tour/check/check';
import { exampleOf } from '../../web/src/tour/lesson';
import { faults, lessons } from '../../web/src/tour/lessons';
import { runnableIn } from '../../web/src/tour/sections';
import { evaluate, expectSameAsLlvm } from './evaluate.js';
import { expectClaimsHold } from './examples.js';
import publishedNames from './names.json';

test('every lesson can be read', () => {
  expect(faults).toEqual([]);
  expect(lessons).not.toEqual([]);
});

test('no lesson loses the name that addresses and saved progress hold', () => {
  expect(lessons.map(({ name }) => name)).toEqual(expect.arrayContaining(publishedNames));
});

describe.each(lessons)('$name', (lesson) => {
  const run = (files) => evaluate({ ...lesson.start, files });

  async function verdict(files) {
    const failure = await check(lesson.checks, files, run);
    return failure ? `${failure.message} ${failure.advice}` : 'passes';
  }

  test('the start fails', async () => {
    expect(await verdict(lesson.start.files)).not.toBe('passes');
    await expectSameAsLlvm(lesson.start.files);
  });

  test('the solution passes, with no warning, and LLVM gives the same records', async () => {
    expect(await verdict(lesson.solution.files)).toBe('passes');
    const { summary } = await run(lesson.solution.files);
    expect(summary.problems.filter(({ severity }) => severity !== 'note')).toEqual([]);
    await expectSameAsLlvm(lesson.solution.files);
  });

  test.each(lesson.alsoRight)('right answer %$ passes', async ({ files }) => {
    expect(await verdict(files)).toBe('passes');
    await expectSameAsLlvm(files);
  });

  test('it has a hint and a wrong answer', () => {
    expect(lesson.hints).not.toEqual([]);
    expect(lesson.wrong).not.toEqual([]);
  });

  test.each(lesson.wrong)('wrong answer %$ gets its message', async ({ files, message }) => {
    expect(await verdict(files)).toContain(message);
  });

  test.each(runnableIn(lesson.prose))('example %$ gives what it says', (fence) =>
    expectClaimsHold(exampleOf(lesson, fence)),
  );
});
