// Saved progress: every later release must open each format, and none may destroy what it cannot read.
import { expect, test } from 'vitest';
import format1 from '../../../tests/storage/lesson-format-1.json';
import format2 from '../../../tests/storage/lesson-format-2.json';
import { Draft } from './draft';
import { ProgressStore } from './progress';

/** Like the browser's, its entries are its own keys. */
function storageWith(entries) {
  const methods = {
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => (storage[key] = value),
    removeItem: (key) => delete storage[key],
  };
  const storage = Object.assign(Object.create(methods), entries);
  return storage;
}

test('format 1 is read, and left as it is', () => {
  const storage = storageWith(format1);
  const store = new ProgressStore(() => storage);
  expect(store.of('first-record').solved).toBe(true);
  expect(store.of('include')).toEqual({
    solved: false,
    hints: 1,
    files: new Map([['registers.td', '// My attempt, café\n']]),
    setAside: [],
    savedAt: 1798210060000,
  });
  expect({ ...storage }).toEqual(format1);
});

test('format 2 is read, forgotten, and written back the same', () => {
  const storage = storageWith({ ...format2, 'tdlab.theme': 'dark' });
  const store = new ProgressStore(() => storage);
  expect(store.of('types').setAside.map((files) => files.get('types.td'))).toEqual([
    'def Second; // café\n',
    'def First;\n',
  ]);
  const undo = store.clear();
  expect(Object.keys(storage)).toEqual(['tdlab.theme']);
  expect([store.of('types').solved, store.hasWork]).toEqual([false, false]);
  undo();
  expect({ ...storage }).toEqual({ ...format2, 'tdlab.theme': 'dark' });
});

test('no order of typing and buttons loses a text that a button replaced', () => {
  const ACTIONS = ['edit', 'reset', 'useSolution', 'bringBack'];
  const STEPS = 5;
  for (let order = 0; order < ACTIONS.length ** STEPS; order++) {
    const storage = storageWith({});
    // Each step is a new visit, so only what was stored counts.
    const visit = () => {
      const [start, solution] = ['start', 'solution'].map((text) => new Map([['a.td', text]]));
      return new Draft(new ProgressStore(() => storage), 'let', start, solution);
    };
    const text = () => visit().files.get('a.td');
    const own = new Set();
    for (const [step, digit] of [...order.toString(4).padStart(STEPS, '0')].entries()) {
      if (ACTIONS[digit] === 'edit') {
        own.delete(text());
        own.add(`typed ${step}`);
      }
      visit()[ACTIONS[digit]]('a.td', `typed ${step}`);
    }
    const reached = [text()];
    for (let press = 0; press < own.size; press++) {
      visit().bringBack();
      reached.push(text());
    }
    expect(reached).toEqual(expect.arrayContaining([...own]));
  }
});

test.each([
  '{"format":3,"savedAt":1,"solved":true,"hints":0,"files":[],"setAside":[]}',
  '{"format":2,"savedAt":1,"solved":true,"hints":0,"files":[],"setAside":[7]}',
  '{"format":1,"savedAt":1,"solved":true,"hints":0,"files":[null]}',
  '{"format":1,"sav',
  'null',
])('%s is left as it is until the learner replaces it', (stored) => {
  const storage = storageWith({ 'tdlab.lesson.let': stored });
  const store = new ProgressStore(() => storage);
  store.update('let', { hints: 1 });
  store.clear()();
  store.update('let', { hints: 2 });
  expect(storage['tdlab.lesson.let']).toBe(stored);
  expect([...store.unreadable.value]).toEqual(['let']);
  store.overwrite('let');
  expect(new ProgressStore(() => storage).of('let').hints).toBe(2);
});

test('without storage, progress lasts for the visit and is said to be at risk', () => {
  const store = new ProgressStore(() => {
    throw new Error('blocked');
  });
  store.update('let', { solved: true });
  expect([store.of('let').solved, store.atRisk.value]).toEqual([true, true]);
});
