// A pasted message finds its entry in the reference, whatever names it holds, and whoever gave it.
import { spawnSync } from 'node:child_process';
import { wordings } from 'virtual:wordings';
import { expect, test } from 'vitest';
import { call } from '#wasm';
import { search } from '../../web/src/tour/reference/entry';
import { errors } from '../../web/src/tour/reference/errors';
import { languageEntries } from '../../web/src/tour/reference/language';
import { lessons } from '../../web/src/tour/lessons';
import { evaluate, hasReference } from './evaluate.js';

const entries = [...languageEntries(call('referenceEntries')), ...errors];
const found = (query) => search(entries, query, wordings).map(({ name }) => name);

test('every wording is of a code that has an entry', () => {
  const unknown = wordings.filter(([code]) => !errors.some(({ name }) => name === code));
  expect(unknown).toEqual([]);
});

test('the messages for the examples and for wrong answers find their codes', async () => {
  const programs = [
    ...errors.map(({ example }) => example),
    ...lessons.flatMap(({ start, wrong }) => wrong.map(({ files }) => ({ ...start, files }))),
  ];
  const said = new Map();
  for (const program of programs) {
    for (const { code, message } of (await evaluate(program)).summary.problems) {
      // The words of these two are the user's own.
      if (code !== 'dump' && code !== 'generator') said.set(message, code);
    }
  }
  for (const [message, code] of said) {
    expect(found(`wren.td:3:1: error: ${message} [${code}]`)).toEqual([code]);
  }
  // Without its code, and as the page draws it, a message may be like that of another code.
  const places = [...said].map(([message, code]) =>
    found(message.replaceAll('`', '')).indexOf(code),
  );
  const share = (most) => places.filter((place) => place >= 0 && place <= most).length / said.size;
  expect(share(0)).toBeGreaterThan(0.85);
  expect(share(4)).toBeGreaterThan(0.92);
});

test.skipIf(!hasReference).each([
  ['unknown-class', 'def ADD : Instrction;'],
  ['unknown-name', 'def ADD { int Size = width; }'],
  ['unknown-field', 'def ADD { let Opcode = 1; }'],
  ['duplicate', 'def ADD; def ADD;'],
  ['type-mismatch', 'def ADD { int Size = "four"; }'],
  ['wrong-arguments', 'class Inst<int size> { int Size = size; } def ADD : Inst;'],
  ['unresolved', 'def ADD { int Size; int Bits = !mul(Size, 8); }'],
  ['missing-file', 'include "WrenInstrInfo.td"'],
  ['unterminated', 'def ADD { string Name = "add;\n}'],
  ['syntax', 'def ADD { int Size = 4 }'],
])('all that llvm-tblgen prints for %s finds that first', (code, input) => {
  const { stderr } = spawnSync('llvm-tblgen-22', { input: `${input}\n`, encoding: 'utf8' });
  expect(found(stderr)[0], stderr).toBe(code);
});

test.each([
  ['pattern-types', "Wren.td:4:1: error: Type set is empty for each HW mode in 'anonymous_712'"],
  ['pattern-ambiguous', 'error: In anonymous_9: Could not infer all types in pattern!'],
  ['decoding-conflict', 'Decoding Conflict:'],
  ['field-without-operand', 'error: No operand named rs2 in record FMADD'],
  ['rewrite-symbol', "Calc.td:11:1: error: referencing unbound symbol 'lhs'"],
  ['unknown-name', 'width is not defined'],
  ['unknown-field', '`ADD` has no field `Opcod`; did you mean `Opcode`?'],
  ['unknown-class', 'there is no class Instrction; did you mean Instruction?'],
])('%s is found first for "%s"', (code, message) => expect(found(message)[0]).toBe(code));

test('words that are no message find nothing', () => {
  expect(found('the quick brown zebra jumps over a lazy dog')).toEqual([]);
});
