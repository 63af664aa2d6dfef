// The benchmark: runs the reference, the native program and the Wasm build in turn, and reports.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import serve from '../../tests/browser/server.js';
import { ROOT } from '../../tests/optional.js';
import { downloadSizes, timeQueries, timeTarget, timeTyping, timeWorker } from './browser.js';
import { measureChecks } from './checks.js';
import { measureGrowth } from './growth/index.js';
import { REFERENCE_SERVER, timeServer } from './lsp.js';
import { timeProgram } from './native.js';
import {
  geometricMean,
  inTurns,
  measure,
  median,
  medianOf,
  options,
  quantile,
  record,
  report,
  TDLAB,
} from './report.js';
import { filesOf, mveWorkload, REFERENCE, workloads } from './workloads.js';

/** The programs take turns, so that a slow spell of the machine falls on all of them. */
async function compare(workload, action, { reference = REFERENCE, wasm = false } = {}) {
  const files = wasm && filesOf(workload);
  const [theirs, ours, efforts] = await inTurns(
    () => timeProgram(reference, action, workload),
    () => timeProgram(TDLAB, action, workload),
    () => (wasm ? timeWorker(workload, files) : []),
  );
  const inBrowser = efforts.flat();
  const [referenceMs, nativeMs] = [medianOf(theirs, 'ms'), medianOf(ours, 'ms')];
  const wasmMs = median(inBrowser.map((run) => run.milliseconds - run.checkMilliseconds));
  const checkedMs = medianOf(inBrowser, 'milliseconds');
  const [referenceMiB, nativeMiB] = [medianOf(theirs, 'mib'), medianOf(ours, 'mib')];
  return {
    referenceMs,
    nativeMs,
    nativeSpeedup: referenceMs / nativeMs,
    wasmMs,
    wasmSpeedup: referenceMs / wasmMs,
    checkedMs,
    checkedSpeedup: referenceMs / checkedMs,
    referenceMiB,
    nativeMiB,
    memoryRatio: nativeMiB / referenceMiB,
  };
}

const stopServing = await serve();
const found = workloads(options.corpus);
const [headers, x86, riscv, amdgpu] = ['Target.td', 'X86', 'RISCV', 'AMDGPU'].map((name) =>
  found.find((it) => it.name === name),
);
const mve = mveWorkload(options.corpus);
console.log(report.machine);
if (!x86) console.log(`SKIPPED: the targets, since ${join(options.corpus, 'llvm-21')} lacks them`);

for (const workload of found) {
  await measure(`cold ${workload.name}`, () => compare(workload, '--null-backend', { wasm: true }));
}
const cold = found.flatMap(({ name }) => report[`cold ${name}`] ?? []);
if (cold.length > 0) {
  const keys = ['nativeSpeedup', 'wasmSpeedup', 'checkedSpeedup'];
  const over = (sum) =>
    Object.fromEntries(keys.map((key) => [key, sum(cold.map((it) => it[key]))]));
  record('cold, geometric mean', over(geometricMean));
  record(
    'cold, least',
    over((numbers) => Math.min(...numbers)),
  );
}
await measureChecks(found);
if (x86) await measure('--print-records X86', () => compare(x86, '--print-records'));
if (x86) await measure('--dump-json X86', () => compare(x86, '--dump-json'));
if (x86) {
  await measure('template on X86', async () => {
    const template = {
      ...x86,
      flags: [join(ROOT, 'xtask/bench/instructions.jinja'), ...x86.flags],
    };
    const [alone, generating] = await inTurns(
      () => timeProgram(TDLAB, '--null-backend', x86),
      () => timeProgram(TDLAB, 'generate', template),
    );
    const ratio = (key) => medianOf(generating, key) / medianOf(alone, key);
    return {
      nativeMs: medianOf(generating, 'ms'),
      overEvaluation: ratio('ms'),
      memoryOverEvaluation: ratio('mib'),
    };
  });
}
if (mve)
  await measure('MVE header', () =>
    compare(mve, '-gen-arm-mve-header', { reference: 'clang-tblgen-22' }),
  );

const typed = (name) => `include "llvm/Target/Target.td"
def SDTPair : SDTypeProfile<1, 2, [SDTCisInt<0>, SDTCisSameAs<0, 1>]>;
def ${name} : SDNode<"ToyISD::PAIR", SDTPair, [SDNPHasChain]>;\n`;

await measure('keystroke, worker', async () => {
  const edits = Array.from({ length: 1000 }, (_, n) => typed(`Typed${n}`));
  const files = [...filesOf(headers), ['main.td', typed('Typed')]];
  const [, ...efforts] = await timeWorker({ root: 'main.td', includeDirs: [] }, files, edits);
  const p95Ms = quantile(
    efforts.map((effort) => effort.milliseconds),
    0.95,
  );
  const referenceMs = timeProgram(REFERENCE, '--null-backend', headers).ms;
  const memoryAfter1000Over10 = efforts[999].bytes / efforts[9].bytes;
  return { p95Ms, referenceMs, speedup: referenceMs / p95Ms, memoryAfter1000Over10 };
});
await measure('keystroke, to paint', async () => {
  const { ours, empty } = await timeTyping(typed('Typed'), 'Typed');
  return { medianMs: median(ours), p95Ms: quantile(ours, 0.95), emptyPageMs: median(empty) };
});
if (amdgpu) {
  await measure('keystroke in AMDGPU', async () => {
    const { keys, longTasks } = await timeTarget(
      amdgpu,
      filesOf(amdgpu),
      'VOP2Instructions.td',
      '// VOP2 Instructions',
    );
    const referenceMs = timeProgram(REFERENCE, '--null-backend', amdgpu).ms;
    const tasks = { tasksOver50Ms: longTasks.length, longestTaskMs: Math.max(...longTasks) };
    return { medianMs: median(keys), referenceMs, speedup: referenceMs / median(keys), ...tasks };
  });
}
if (riscv) {
  await measure('queries on RISCV', async () => {
    const times = await timeQueries(riscv, filesOf(riscv), [
      'add',
      'PseudoV*_M8',
      'class:RVInst Inst{6-0}=0b0110011',
      'file:RISCVInstrInfo.td !is:anonymous',
      'Predicates.CondString~is64Bit',
      'uses:GPR',
      'AsmString~vadd',
    ]);
    return { medianMs: median(times), longestMs: Math.max(...times) };
  });
}
if (riscv) {
  await measure('language server, RISCV', async () => {
    const [theirs, ours] = await inTurns(
      () => timeServer(REFERENCE_SERVER, riscv),
      () => timeServer(TDLAB, riscv, 'llvm/lib/Target/RISCV/RISCVInstrInfoZb.td'),
    );
    const [reference, native] = [theirs, ours].map((runs) => (key) => medianOf(runs, key));
    return {
      referenceFirstMs: reference('firstMs'),
      firstMs: native('firstMs'),
      firstSpeedup: reference('firstMs') / native('firstMs'),
      referenceEditMs: reference('editMs'),
      editMs: native('editMs'),
      editSpeedup: reference('editMs') / native('editMs'),
      partEditMs: native('partMs'),
      partEditSpeedup: reference('editMs') / native('partMs'),
      referenceMiB: reference('mib'),
      nativeMiB: native('mib'),
      memoryRatio: native('mib') / reference('mib'),
    };
  });
}
await measure('download', async () => {
  const { first, full } = await downloadSizes();
  return { firstResultKB: first / 1000, fullModuleKB: full / 1000 };
});
await measureGrowth();

await stopServing();
writeFileSync(options.json, `${JSON.stringify(report, null, 2)}\n`);
console.log(`Written to ${options.json}.`);
