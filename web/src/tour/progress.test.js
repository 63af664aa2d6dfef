// Saved progress: every later release must open format 1, and none may destroy what it cannot read.
import { expect, test } from 'vitest';
import format1 from '../../../tests/storage/lesson-format-1.json';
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

test('format 1 is read, and written back the same', () => {
  const storage = storageWith({ ...format1, 'tdlab.theme': 'dark' });
  const store = new ProgressStore(() => storage);
  expect(store.of('first-record').solved).toBe(true);
  expect(store.of('include')).toEqual({
    solved: false,
    hints: 1,
    files: new Map([['registers.td', '// My attempt, café\n']]),
    savedAt: 1798210060000,
  });
  const undo = store.clear();
  expect(Object.keys(storage)).toEqual(['tdlab.theme']);
  expect(store.of('first-record').solved).toBe(false);
  undo();
  expect({ ...storage }).toEqual({ ...format1, 'tdlab.theme': 'dark' });
});

test.each([
  '{"format":2,"savedAt":1,"solved":true,"hints":0,"files":[]}',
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
