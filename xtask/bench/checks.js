// Times `check` beside the backends that would have to run to learn as much.
import { join } from 'node:path';
import { timeSlip, timeWorker } from './browser.js';
import { inScratch, isInstalled, timeCommand, timeProgram } from './native.js';
import {
  geometricMean,
  inTurns,
  measure,
  median,
  medianOf,
  options,
  record,
  report,
  TBLGEN_21,
  TDLAB,
} from './report.js';
import { dialectWorkload, filesOf } from './workloads.js';

const BACKENDS = [
  'dag-isel',
  'emitter',
  'disassembler',
  'asm-matcher',
  'asm-writer',
  'register-info',
  'instr-info',
  'subtarget',
  'callingconv',
];
/** X86 encodes in C++, so its build runs no such backend, and LLVM would refuse to. */
const NOT_BUILT = { X86: ['emitter'] };
/** Those that the mean and the least are of. */
const LARGE_TARGETS = ['ARM', 'AArch64', 'X86', 'RISCV', 'AMDGPU'];
const MLIR_TBLGEN = 'mlir-tblgen-22';

/** Each is a slip of one key in RISC-V, with words of the finding that it must bring. */
const SLIPS = {
  pattern: {
    file: 'RISCVInstrInfoZb.td',
    text: '(ANDN GPR:$rs1, GPR:$rs2',
    key: '7',
    finding: '$rs7',
  },
  encoding: {
    file: 'RISCVInstrInfoZb.td',
    text: 'def ANDN  : ALU_rr<0b01',
    key: '0',
    finding: 'cannot be told apart',
  },
};

function timeBackend(program, backend, { folder, flags }) {
  return inScratch((scratch) =>
    timeCommand(program, [`-gen-${backend}`, '-o', join(scratch, 'out.inc'), ...flags], { folder }),
  );
}

const backendRuns = new Map();

/** LLVM's backends take minutes in all, so each runs once. */
function timeOnce(backend, target) {
  const key = `${backend} ${target.name}`;
  if (!backendRuns.has(key)) backendRuns.set(key, timeBackend(TBLGEN_21, backend, target));
  return backendRuns.get(key);
}

async function compareTarget(target) {
  const theirs = [];
  const built = BACKENDS.filter((backend) => !NOT_BUILT[target.name]?.includes(backend));
  for (const backend of built) theirs.push(await timeOnce(backend, target));
  const referenceMs = theirs.reduce((sum, run) => sum + run.ms, 0);
  const referenceMiB = Math.max(...theirs.map((run) => run.mib));
  const files = filesOf(target);
  const [ours, efforts] = await inTurns(
    () => timeProgram(TDLAB, 'check', target),
    () => timeWorker(target, files),
  );
  const [nativeMs, nativeMiB] = [medianOf(ours, 'ms'), medianOf(ours, 'mib')];
  const wasmMs = medianOf(efforts.flat(), 'milliseconds');
  return {
    referenceMs,
    nativeMs,
    nativeSpeedup: referenceMs / nativeMs,
    wasmMs,
    wasmSpeedup: referenceMs / wasmMs,
    referenceMiB,
    nativeMiB,
    memoryRatio: nativeMiB / referenceMiB,
  };
}

function summarise() {
  const rows = LARGE_TARGETS.flatMap((name) => report[`check ${name}`] ?? []);
  if (rows.length === 0) return;
  const all = (key) => rows.map((row) => row[key]);
  record('check, geometric mean', {
    targets: rows.length,
    nativeSpeedup: geometricMean(all('nativeSpeedup')),
    wasmSpeedup: geometricMean(all('wasmSpeedup')),
    memoryRatio: geometricMean(all('memoryRatio')),
  });
  record('check, worst', {
    nativeSpeedup: Math.min(...all('nativeSpeedup')),
    wasmSpeedup: Math.min(...all('wasmSpeedup')),
    memoryRatio: Math.max(...all('memoryRatio')),
  });
}

async function compareSlip(riscv, slip) {
  const referenceMs = (await timeOnce('dag-isel', riscv)).ms;
  const medianMs = median(await timeSlip(riscv, filesOf(riscv), slip, Number(options.runs)));
  return { medianMs, referenceMs, speedup: referenceMs / medianMs };
}

async function compareDialect(dialect) {
  const [declarations, definitions, ours] = await inTurns(
    () => timeBackend(MLIR_TBLGEN, 'op-decls', dialect),
    () => timeBackend(MLIR_TBLGEN, 'op-defs', dialect),
    () => timeProgram(TDLAB, 'check', dialect),
  );
  const referenceMs = medianOf(declarations, 'ms') + medianOf(definitions, 'ms');
  const nativeMs = medianOf(ours, 'ms');
  return { referenceMs, nativeMs, nativeSpeedup: referenceMs / nativeMs };
}

async function measureTargets(targets) {
  for (const target of targets) await measure(`check ${target.name}`, () => compareTarget(target));
  summarise();
  const riscv = targets.find(({ name }) => name === 'RISCV');
  for (const [what, slip] of Object.entries(riscv ? SLIPS : {})) {
    await measure(`edit to RISCV's ${what}`, () => compareSlip(riscv, slip));
  }
}

export async function measureChecks(workloads) {
  if (isInstalled(TBLGEN_21)) {
    await measureTargets(workloads.filter(({ name }) => name !== 'Target.td'));
  } else {
    console.log(`SKIPPED: the checks of targets, since there is no ${TBLGEN_21}; see --tblgen-21`);
  }
  const dialect = dialectWorkload();
  if (dialect && isInstalled(MLIR_TBLGEN)) {
    await measure(`check ${dialect.name}`, () => compareDialect(dialect));
  } else {
    console.log(`SKIPPED: the check of a dialect, which needs ${MLIR_TBLGEN} and MLIR's headers`);
  }
}
