// LLVM's and MLIR's own backends build what the tracks make, by the steps that their last lessons give.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { lessons } from '../../web/src/tour/lessons';
import { fencesIn } from '../../web/src/tour/sections';
import { lacks } from '../optional.js';

const HEADERS = process.env.TDLAB_LLVM_INCLUDE ?? '/usr/lib/llvm-22/include';

const scratch = mkdtempSync(join(tmpdir(), 'tdlab-tracks-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const lesson = (name) => lessons.find((each) => each.name === name);

function isAbsent(program, header) {
  if (!spawnSync(program, ['--version']).error)
    return lacks(join(HEADERS, header), `a track against ${program}`);
  console.log(`SKIPPED: a track against ${program}, since that is absent`);
  return true;
}

/** The actions that a track's last lesson names, and a way to run one with the includes that it gives. */
function stepsOf({ afterwards }, program) {
  const [{ text: includes }] = fencesIn(afterwards, 'tablegen');
  const actions = afterwards.flatMap(({ raw }) => raw.match(/-gen-[\w-]+/g) ?? []);
  const run = (files, action) => {
    const cwd = mkdtempSync(join(scratch, 'files-'));
    const [root] = files.keys();
    for (const [path, text] of files)
      writeFileSync(join(cwd, path), path === root ? text.replace(/.*/, includes) : text);
    const options = { cwd, encoding: 'utf8' };
    const { status, stderr } = spawnSync(
      program,
      ['-I', HEADERS, root, action, '-o', 'out'],
      options,
    );
    // A backend may write several files.
    const written = readdirSync(cwd).filter((name) => name.startsWith('out'));
    const output = written.map((name) => readFileSync(join(cwd, name), 'utf8')).join('');
    return { status, stderr, output };
  };
  return { actions, run };
}

describe.skipIf(isAbsent('llvm-tblgen-22', 'llvm/Target/Target.td'))('the toy CPU', () => {
  const last = lesson('pattern-types');
  const { actions, run } = stepsOf(last, 'llvm-tblgen-22');
  const WRITES = {
    '-gen-dag-isel': 'Wren::SHLI',
    '-gen-register-info': 'GPRRegClass',
    '-gen-instr-info': 'STORE',
    '-gen-emitter': 'Wren::XOR',
    '-gen-disassembler': 'DecoderTable16',
    '-gen-asm-matcher': 'mov',
    '-gen-asm-writer': 'shli',
    '-gen-subtarget': 'wren1',
    '-gen-callingconv': 'Calling Convention',
  };

  test('its last lesson names nine backends', () => expect(actions).toEqual(Object.keys(WRITES)));

  test.each(actions)('%s builds it, with no warning', (action) => {
    const { status, stderr, output } = run(last.solution.files, action);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(output).toContain(WRITES[action]);
  });

  test('LLVM refuses the contradiction and the conflict, in the words that the lessons quote', () => {
    expect(run(last.start.files, '-gen-dag-isel').stderr).toContain(
      'Type set is empty for each HW mode',
    );
    const conflicting = lesson('decoding-conflict').start.files.get('instructions.td');
    const files = new Map(last.solution.files).set('instructions.td', conflicting);
    expect(run(files, '-gen-disassembler').stderr).toMatch(/Decoding Conflict/i);
  });
});

describe.skipIf(isAbsent('mlir-tblgen-22', 'mlir/IR/OpBase.td'))('the dialect', () => {
  const last = lesson('rewrites');
  const { actions, run } = stepsOf(last, 'mlir-tblgen-22');
  const WRITES = {
    '-gen-op-decls': 'class ShiftOp',
    '-gen-op-defs': 'ShiftOp::parse',
    '-gen-dialect-decls': 'class CalcDialect',
    '-gen-dialect-defs': 'CalcDialect::CalcDialect',
    '-gen-rewriters': 'struct AddNegated',
  };

  test('its last lesson names five backends', () => expect(actions).toEqual(Object.keys(WRITES)));

  test.each(actions)('%s builds it, with no warning', (action) => {
    const { status, stderr, output } = run(last.solution.files, action);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(output).toContain(WRITES[action]);
  });
});
