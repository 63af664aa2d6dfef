// Drives the module's engine as the worker does.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Engine, initSync } from '#wasm';
import { ROOT } from '../optional.js';

initSync({ module: readFileSync(join(ROOT, 'wasm/pkg/tdlab_bg.wasm')) });

const LIBRARY = 'class Lamp; multiclass Pair { def L : Lamp; def R; } def Stock : Lamp;';
const SETTINGS = { root: 'main.td', includeDirs: [], macros: [], language: '22', options: {} };
const bytes = (text) => (text === undefined ? undefined : new TextEncoder().encode(text));

function open(text) {
  const engine = new Engine(SETTINGS);
  engine.ask('setFile', 'main.td', bytes(text));
  return engine;
}

function finish(engine) {
  for (let step = engine.ask('run', 0); step.kind !== 'done'; step = engine.ask('run', 0)) {
    if (step.kind !== 'needs') continue;
    engine.ask('supply', step.path, step.path === 'lib.td' ? LIBRARY : undefined);
  }
  return engine.ask('summary');
}

function edit(engine, path, text) {
  engine.ask('setFile', path, bytes(text));
  return finish(engine);
}

function names(engine, start, text, included) {
  const { rows } = engine.ask('recordRows', start, 4, { kind: 'def', text, included });
  return rows.map((row) => row.name);
}

test('a missing include is a request', () => {
  const engine = open('include "lib.td" def Desk : Lamp;');
  expect(engine.ask('run', Infinity)).toEqual({ kind: 'needs', path: 'lib.td' });
  expect(finish(engine)).toMatchObject({ failed: false, defs: 2, classes: 1 });
});

test('a short slice leaves work that an edit cancels', () => {
  const engine = open('foreach i = 0...99999 in def A#i;');
  expect(engine.ask('run', 0)).toEqual({ kind: 'working' });
  expect(edit(engine, 'main.td', 'def B;').defs).toBe(1);
});

test("a defm in the user's file makes a library's defs the user's own", () => {
  const engine = open('include "lib.td" defm P : Pair;');
  finish(engine);
  expect(names(engine, 0, '', false)).toEqual(['PL', 'PR']);
  expect(names(engine, 0, 'lamp', true)).toEqual(['Stock', 'PL']);
});

test("the user's file hides a library until it is removed", () => {
  const engine = open('include "lib.td"');
  finish(engine);
  expect(names(engine, 0, '', false)).toEqual([]);
  edit(engine, 'lib.td', LIBRARY);
  expect(names(engine, 0, '', false)).toEqual(['Stock']);
  edit(engine, 'lib.td', 'def Mine;');
  expect(names(engine, 0, '', true)).toEqual(['Mine']);
  edit(engine, 'lib.td', undefined);
  expect(names(engine, 0, '', true)).toEqual(['Stock']);
});

test('windows follow edits, and put an exact name first', () => {
  const engine = open('def ab; def xb; def b; def bc; def bd; def be;');
  finish(engine);
  expect(names(engine, 0, 'b', false)).toEqual(['b', 'ab', 'xb', 'bc']);
  expect(names(engine, 2, 'b', false)).toEqual(['xb', 'bc', 'bd', 'be']);
  expect(names(engine, 99, 'b', false)).toEqual([]);
  edit(engine, 'main.td', 'def ab; def xb; def q; def qb;');
  expect(names(engine, 0, 'b', false)).toEqual(['ab', 'xb', 'qb']);
});

test("a problem in a library is traced to the user's line", () => {
  const { failed, problems } = finish(open('include "lib.td"\ndef PL;\ndefm P : Pair;'));
  expect(failed).toBe(true);
  expect(problems[0].cause).toMatchObject({ path: 'main.td', start: { line: 2 } });
});

test('places follow an edit that moves lines', () => {
  const engine = open('def A : Nope;');
  expect(finish(engine).problems[0].place.start).toEqual({ line: 0, column: 8 });
  const { problems } = edit(engine, 'main.td', '\r\n\r/*😀*/def A : Nope;');
  expect(problems[0].place.start).toEqual({ line: 2, column: 14 });
});

test('a long value is cut in the list, and whole in the text', () => {
  const engine = open('def A { list<int> l = !range(5000); }');
  finish(engine);
  expect(engine.ask('recordDetails', 'def', 0).fields[0].value).toMatch(/^\[0, 1, .*…$/);
  expect(engine.ask('recordText', 'def', 0)).toContain('4998, 4999]');
  expect(engine.ask('recordDetails', 'def', 1)).toBeUndefined();
});
