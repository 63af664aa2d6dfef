// Times one run of a native program.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** GNU time reports a child's peak memory, which Node cannot. */
const hasGnuTime = spawnSync('time', ['-f', '%M', 'true']).status === 0;

/** A clock in Node would also count Node's fork and GNU time's start, which are several milliseconds. */
const TIMED = ['bash', '--norc', '-c', 'TIMEFORMAT="seconds: %3R"; time "$@"', 'bash'];

export const isInstalled = (program) => spawnSync(program, ['--version']).status === 0;

/** Gives what `use` makes of a new folder, which is then removed. */
export async function inScratch(use) {
  const folder = mkdtempSync(join(tmpdir(), 'tdlab-bench-'));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Output is discarded, and the program must end with `status`. `mib` needs GNU time. */
export function timeCommand(program, args, { folder, input = '', status: expected = 0 }) {
  const [command, ...rest] = [
    ...(hasGnuTime ? ['time', '-f', '%M'] : []),
    ...TIMED,
    program,
    ...args,
  ];
  const stdio = ['pipe', 'ignore', 'pipe'];
  const options = { cwd: folder, input, stdio, encoding: 'utf8', maxBuffer: Infinity };
  const { status, stderr, error } = spawnSync(command, rest, options);
  if (status !== expected) {
    const said = error ?? stderr.slice(0, 2000);
    throw new Error(`${program} ${args.join(' ')} ends with ${status}: ${said}`);
  }
  const [, whole, thousandths] = /^seconds: (\d+)\D(\d+)/.exec(
    stderr.slice(stderr.lastIndexOf('seconds: ')),
  );
  const ms = Number(whole + thousandths);
  return { ms, mib: hasGnuTime ? Number(stderr.trim().split('\n').at(-1)) / 1024 : undefined };
}

export const timeProgram = (program, action, { folder, flags }) =>
  timeCommand(program, [action, ...flags], { folder });
