// The benchmark's options, and the figures that it has taken.
import { cpus, totalmem } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { CORPUS, nativeProgram } from '../../tests/optional.js';

const USAGE = `usage: cargo xtask bench [OPTION...]

  --corpus DIR         the folder that holds llvm-21 (default: ${CORPUS})
  --tblgen-21 PROGRAM  LLVM 21's llvm-tblgen (default: TDLAB_TBLGEN_21, or llvm-tblgen-21)
  --tdlab PROGRAM      the command to measure (default: the release build)
  --runs N             runs of each program, of which the median is taken (default: 5)
  --only REGEX         take only the measurements whose names match, as "^check", "^edit" or "^growth"
  --json FILE          where the report is also written (default: target/bench.json)`;

export const { values: options } = parseArgs({
  options: {
    corpus: { type: 'string', default: CORPUS },
    'tblgen-21': { type: 'string', default: process.env.TDLAB_TBLGEN_21 ?? 'llvm-tblgen-21' },
    tdlab: { type: 'string', default: nativeProgram('release') },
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

/** A program is run in its input's folder, where a relative path would not lead to it. */
const located = (program) => (program.includes('/') ? resolve(program) : program);
export const TDLAB = located(options.tdlab);
export const TBLGEN_21 = located(options['tblgen-21']);

export const report = {
  machine: `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`,
};
export const quantile = (numbers, q) =>
  numbers.toSorted((a, b) => a - b)[Math.ceil(q * numbers.length) - 1];
export const median = (numbers) => quantile(numbers, 0.5);
export const medianOf = (runs, key) => median(runs.map((run) => run[key]));
export const geometricMean = (numbers) => numbers.reduce((a, b) => a * b) ** (1 / numbers.length);

/** Calls each of `takes` in turn, once for each run, and gives the results of each. */
export async function inTurns(...takes) {
  const results = takes.map(() => []);
  for (let run = 0; run < Number(options.runs); run++) {
    for (const [at, take] of takes.entries()) results[at].push(await take());
  }
  return results;
}

export function record(name, taken) {
  const figures = Object.entries(taken).filter(([, value]) => Number.isFinite(value));
  const rounded = figures.map(([key, value]) => [key, Number(value.toPrecision(3))]);
  report[name] = Object.fromEntries(rounded);
  console.log(name.padEnd(28), rounded.map((pair) => pair.join(' ')).join(', '));
}

/** Takes a measurement if it is wanted. One that fails does not cost the others. */
export async function measure(name, take) {
  if (!new RegExp(options.only).test(name)) return;
  try {
    record(name, await take());
  } catch (error) {
    console.log(`FAILED: ${name}: ${error.message}`);
    process.exitCode = 1;
  }
}
