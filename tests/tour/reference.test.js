// The reference must have an example for all that core has help for, and each must do as it says.
import { readFileSync } from 'node:fs';
import { wordings } from 'virtual:wordings';
import { describe, expect, test } from 'vitest';
import { call } from '#wasm';
import { lessons } from '../../web/src/tour/lessons';
import { search } from '../../web/src/tour/reference/entry';
import { errors } from '../../web/src/tour/reference/errors';
import { languageEntries } from '../../web/src/tour/reference/language';
import { evaluate } from './evaluate.js';
import { expectClaimsHold } from './examples.js';

const language = languageEntries(call('referenceEntries'));
const entries = [...language, ...errors];
const names = (list) => list.map(({ name }) => name);

test("its entries are those of the editor's help", () => {
  expect(names(language).sort()).toEqual(names(call('referenceEntries')).sort());
});

test('what a lesson teaches is in the reference', () => {
  const taught = lessons.flatMap(({ teaches }) => teaches);
  expect(taught.filter((id) => !entries.some((entry) => entry.id === id))).toEqual([]);
});

describe.each(language)('$name', ({ name, example }) => {
  test('its example gives what it says, as in LLVM', async () => {
    await expectClaimsHold(example);
    if (/^[\w!#]/.test(name)) expect([...example.files.values()].join()).toContain(name);
  });
});

/** The page has LLVM's intrinsics from its packed headers; here some of our own stand in. */
const NEEDS_INTRINSICS = ['mve-unknown-intrinsic', 'mve-overloaded-types'];
const intrinsics = ['llvm/IR/Intrinsics.td', 'llvm/IR/IntrinsicsARM.td'].map((path) => [
  path,
  readFileSync(new URL(`../mve/include/${path}`, import.meta.url), 'utf8'),
]);

test.each(errors)('the example of $name gives it', async ({ name, example }) => {
  const files = new Map([...example.files, ...(NEEDS_INTRINSICS.includes(name) ? intrinsics : [])]);
  const { summary, query } = await evaluate({ ...example, files });
  const [text] = example.files.values();
  const [, action] = /^\/\/ With -(gen-[\w-]+)/.exec(text) ?? [];
  const given = action
    ? (await query('generate', action)).problems
    : [...summary.problems, ...summary.hints];
  expect(given.map(({ code }) => code)).toContain(name);
});

test.each([
  ['defm', 'defm'],
  ['FOLDL', '!foldl'],
  ['map', '!foreach'],
  ['modulo', '!div'],
  ['unknown field', 'unknown-field'],
  ['ifdef', '#ifdef'],
])('a search for "%s" finds %s first', (query, name) => {
  expect(search(entries, query, wordings)[0].name).toBe(name);
});

test('a search needs every word', () =>
  expect(search(entries, 'defm zebra', wordings)).toEqual([]));
