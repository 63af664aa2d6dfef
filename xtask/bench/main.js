// The benchmark: runs the reference, the native program and the Wasm build in turn, and reports.
import { writeFileSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import serve from '../../tests/browser/server.js';
import { CORPUS, nativeProgram, ROOT } from '../../tests/optional.js';
import { downloadSizes, timeQueries, timeTarget, timeTyping, timeWorker } from './browser.js';
import { REFERENCE_SERVER, timeServer } from './lsp.js';
import { timeProgram } from './native.js';
import { filesOf, mveWorkload, REFERENCE, workloads } from './workloads.js';

const USAGE = `usage: cargo xtask bench [--corpus DIR] [--runs N] [--only REGEX] [--json FILE]

  --corpus DIR   the folder that holds llvm-21 (default: ${CORPUS})
  --runs N       runs of each program, of which the median is taken (default: 5)
  --only REGEX   take only the measurements whose names match
  --json FILE    where the report is also written (default: target/bench.json)`;

const { values: options } = parseArgs({
  options: {
    corpus: { type: 'string', default: CORPUS },
    runs: { type: 'string', default: '5' },
    only: { type: 'string', default: '' },
    json: { type: 'string', default: 'target/bench.json' },
    help: { type: 'boolean' },
  },
});
if (options.help || !(Number(options.runs) >= 1)) {
  console.log(USAGE);
  process.exit(options.help ? 0 : 1);
}

const TDLAB = nativeProgram('release');
const report = {
  machine: `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`,
};
const quantile = (numbers, q) =>
  numbers.toSorted((a, b) => a - b)[Math.ceil(q * numbers.length) - 1];
const median = (numbers) => quantile(numbers, 0.5);
const geometricMean = (numbers) => numbers.reduce((a, b) => a * b) ** (1 / numbers.length);

async function measure(name, take) {
  if (!new RegExp(options.only).test(name)) return;
  const figures = Object.entries(await take()).filter(([, value]) => Number.isFinite(value));
  report[name] = Object.fromEntries(
    figures.map(([key, value]) => [key, Number(value.toPrecision(3))]),
  );
  console.log(
    name.padEnd(28),
    Object.entries(report[name])
      .map((pair) => pair.join(' '))
      .join(', '),
  );
}

/** The programs take turns, so that a slow spell of the machine falls on all of them. */
async function compare(workload, action, { reference = REFERENCE, wasm = false } = {}) {
  const files = wasm && filesOf(workload);
  const [theirs, ours, inBrowser] = [[], [], []];
  for (let run = 0; run < Number(options.runs); run++) {
    theirs.push(timeProgram(reference, action, workload));
    ours.push(timeProgram(TDLAB, action, workload));
    if (wasm) inBrowser.push(...(await timeWorker(workload, files)));
  }
  const of = (runs, key) => median(runs.map((run) => run[key]));
  const [referenceMs, nativeMs] = [of(theirs, 'ms'), of(ours, 'ms')];
  const wasmMs = median(inBrowser.map((run) => run.milliseconds - run.checkMilliseconds));
  const checkedMs = of(inBrowser, 'milliseconds');
  const [referenceMiB, nativeMiB] = [of(theirs, 'mib'), of(ours, 'mib')];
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
  await measure('cold, geometric mean', () => ({
    nativeSpeedup: geometricMean(cold.map((it) => it.nativeSpeedup)),
    wasmSpeedup: geometricMean(cold.map((it) => it.wasmSpeedup)),
    checkedSpeedup: geometricMean(cold.map((it) => it.checkedSpeedup)),
  }));
}
if (x86) await measure('--print-records X86', () => compare(x86, '--print-records'));
if (x86) await measure('--dump-json X86', () => compare(x86, '--dump-json'));
if (x86) {
  await measure('template on X86', () => {
    const template = {
      ...x86,
      flags: [join(ROOT, 'xtask/bench/instructions.jinja'), ...x86.flags],
    };
    const [alone, generating] = [[], []];
    for (let run = 0; run < Number(options.runs); run++) {
      alone.push(timeProgram(TDLAB, '--null-backend', x86));
      generating.push(timeProgram(TDLAB, 'generate', template));
    }
    const of = (runs, key) => median(runs.map((run) => run[key]));
    const ratio = (key) => of(generating, key) / of(alone, key);
    return {
      nativeMs: of(generating, 'ms'),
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
    const [theirs, ours] = [[], []];
    for (let run = 0; run < Number(options.runs); run++) {
      theirs.push(await timeServer(REFERENCE_SERVER, riscv));
      ours.push(await timeServer(TDLAB, riscv, 'llvm/lib/Target/RISCV/RISCVInstrInfoZb.td'));
    }
    const [reference, native] = [theirs, ours].map(
      (runs) => (key) => median(runs.map((run) => run[key])),
    );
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

await stopServing();
writeFileSync(options.json, `${JSON.stringify(report, null, 2)}\n`);
console.log(`Written to ${options.json}.`);
