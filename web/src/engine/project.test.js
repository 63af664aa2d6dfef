// Drives the client against a scripted worker, to order events that a real one leaves to chance.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Connection } from './connection';
import { Project, Superseded } from './project';

let workers, connection, project;
const worker = () => workers.at(-1);
const sent = () => worker().sent.at(-1);
const reply = (data) => worker().onmessage({ data });
const program = (text) => ({ settings: { root: 'a.td' }, files: new Map([['a.td', { text }]]) });

function finish(failed = false, { project, load } = sent()) {
  reply({ kind: 'accepted' });
  reply({ kind: 'done', project, load, summary: { failed }, effort: {} });
}

beforeEach(() => {
  vi.useFakeTimers();
  workers = [];
  connection = new Connection(() => {
    const sent = [];
    workers.push({ sent, postMessage: (request) => sent.push(request), terminate: vi.fn() });
    return worker();
  });
  project = new Project(connection, async () => undefined);
  project.evaluate(program('good'));
  reply({ kind: 'ready' });
  finish();
});
afterEach(() => vi.useRealTimers());

test('an edit sends only what changed, and the end of a cancelled load is ignored', () => {
  project.evaluate(program('one'));
  const cancelled = sent();
  expect(cancelled).toMatchObject({ settings: undefined, changes: [['a.td', 'one']] });
  project.evaluate(program('two'));
  finish(false, cancelled);
  expect(project.state.value.activity.kind).toBe('working');
  finish();
  expect(project.state.value.latest.program).toEqual(program('two'));
});

test('the last good text is loaded again only when its results are asked about', async () => {
  const { good } = project.state.value;
  project.evaluate(program('bad'));
  finish(true);
  const state = project.state.value;
  expect(state.good).toBe(good);
  expect(sent().changes).toEqual([['a.td', 'bad']]);

  const answer = good.query('recordText');
  expect(sent().changes).toEqual([['a.td', 'good']]);
  finish();
  reply({ kind: 'answer', id: sent().id, value: 'def A' });
  expect(await answer).toBe('def A');
  expect(project.state.value).toBe(state);
});

test('a question that was answered before is answered again without the worker', async () => {
  const { good } = project.state.value;
  void good.query('recordRows', 0, 80);
  reply({ kind: 'answer', id: sent().id, value: 'rows' });
  project.evaluate(program('bad'));
  finish(true);
  expect(await good.query('recordRows', 0, 80)).toBe('rows');
  expect(sent().changes).toEqual([['a.td', 'bad']]);
});

test('a question waits for the edit under way, and is dropped if that gives good results', async () => {
  const { good } = project.state.value;
  project.evaluate(program('better'));
  const answer = good.query('recordText');
  expect(sent().kind).toBe('load');
  finish();
  await expect(answer).rejects.toBeInstanceOf(Superseded);
});

test('the errors of the small module are shown at once, and replaced when the checks have run', () => {
  project.evaluate(program('bad'));
  const done = { kind: 'done', project: sent().project, load: sent().load, effort: {} };
  reply({ ...done, summary: { failed: true, errors: 1 }, isUnchecked: true });
  expect(project.state.value.latest.summary.errors).toBe(1);
  reply({ ...done, summary: { failed: true, errors: 2 }, isUnchecked: false });
  const { latest } = project.state.value;
  expect(latest).toMatchObject({ program: program('bad'), summary: { errors: 2 } });
  reply({ ...done, summary: { failed: true, errors: 2 }, isUnchecked: false });
  expect(project.state.value.latest).toBe(latest);
});

test('a trap fails the project that caused it, and another is evaluated by a fresh worker', () => {
  const other = new Project(connection, async () => undefined);
  other.evaluate(program('innocent'));
  project.evaluate(program('fatal'));
  reply({ kind: 'trap', project: sent().project, message: 'unreachable' });

  expect(workers[0].terminate).toHaveBeenCalled();
  expect(project.state.value.activity).toEqual({ kind: 'crashed', message: 'unreachable' });
  expect(project.state.value.good.program).toEqual(program('good'));
  reply({ kind: 'ready' });
  expect(worker().sent).toMatchObject([{ settings: {}, changes: [['a.td', 'innocent']] }]);
});

test('a module that fails to load is a crash, and another try starts a fresh worker', () => {
  project.evaluate(program('bad'));
  const { project: id, load } = sent();
  reply({ kind: 'done', project: id, load, summary: { failed: true }, isUnchecked: true });
  reply({ kind: 'trap', message: '503' });
  expect(project.state.value.activity).toEqual({ kind: 'crashed', message: '503' });

  project.retry();
  reply({ kind: 'ready' });
  expect(workers).toHaveLength(2);
  finish();
  expect(project.state.value.latest.program).toEqual(program('bad'));
});

test('a question that traps is refused; one behind it is asked again', async () => {
  const { good } = project.state.value;
  const fatal = good.query('recordText');
  const { id } = sent();
  const behind = good.query('recordRows');
  reply({ kind: 'trap', id, message: 'out of stack' });
  await expect(fatal).rejects.toThrow('out of stack');

  reply({ kind: 'ready' });
  finish();
  expect(sent().name).toBe('recordRows');
  reply({ kind: 'answer', id: sent().id, value: 7 });
  expect(await behind).toBe(7);
});

test('a worker that does not take up an edit is replaced, and the edit is kept', () => {
  project.evaluate(program('waiting'));
  vi.runAllTimers();
  expect(workers).toHaveLength(2);
  reply({ kind: 'ready' });
  expect(sent().changes).toEqual([['a.td', 'waiting']]);
});

test('a question from the editor reaches the worker that replaced an idle one', async () => {
  const fatal = project.askNow('hover', () => []);
  reply({ kind: 'trap', id: sent().id, message: 'out of stack' });
  await expect(fatal).rejects.toThrow('out of stack');

  const answer = project.askNow('hover', () => []);
  reply({ kind: 'ready' });
  expect(worker().sent).toMatchObject([{ changes: [['a.td', 'good']] }, { name: 'hover' }]);
  reply({ kind: 'answer', id: sent().id, value: 7 });
  expect(await answer).toBe(7);
});
