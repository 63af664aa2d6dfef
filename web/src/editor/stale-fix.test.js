import { expect, test } from 'vitest';
import { withFix } from './stale-fix';

const THEN = 'def A : Lmap;\n';
const fixAt = (line, from, to, text) => ({
  place: { path: 'a.td', start: { line, column: from }, end: { line, column: to } },
  text,
});
const spelling = fixAt(0, 8, 12, 'Lamp');
const addition = fixAt(1, 0, 0, 'def B;\n');

test.each([
  [THEN, spelling, 'def A : Lamp;\n'],
  [`def New\n${THEN}`, spelling, 'def New\ndef A : Lamp;\n'],
  ['def A : Lmaps;\n', spelling, undefined],
  ['def A : Lamp;\ndef New', spelling, undefined],
  [`${THEN}def New`, addition, `${THEN}def B;\ndef New`],
  [`${THEN}def B;\ndef New`, addition, undefined],
])('a fix in %j (%#)', (now, fix, fixed) => {
  expect(withFix(now, fix, THEN)).toBe(fixed);
});
