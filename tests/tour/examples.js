// Holds an example in a lesson or in the reference to its `// gives` comments, and to LLVM.
import { expect } from 'vitest';
import { differenceIn } from '../../web/src/tour/check/check';
import { parseBlock } from '../../web/src/tour/check/syntax';
import { evaluate, expectSameAsLlvm } from './evaluate.js';

export async function expectClaimsHold({ files, opens, language }) {
  const text = files.get(opens ?? [...files.keys()][0]);
  const comments = [...text.matchAll(/(?:\/\/|\{#) gives (.+?)(?: #\})?$/gm)].map(
    ([, claim]) => claim,
  );
  const claims = parseBlock(comments.join('\n'));
  expect(claims.checks, `an example should say what it gives:\n${text}`).not.toEqual([]);
  const evaluated = await evaluate({ files, language });
  expect((await differenceIn(claims, evaluated))?.message, text).toBeUndefined();
  if (language === '22') await expectSameAsLlvm(files);
}
