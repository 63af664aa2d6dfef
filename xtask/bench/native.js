// Times one run of a native program.
import { spawnSync } from 'node:child_process';

/** GNU time reports a child's peak memory, which Node cannot. */
const hasGnuTime = spawnSync('time', ['-f', '%M', 'true']).status === 0;

/** Output is discarded. `mib` is absent without GNU time. */
export function timeProgram(program, action, { folder, flags }) {
  const [command, ...rest] = [
    ...(hasGnuTime ? ['time', '-f', '%M'] : []),
    program,
    action,
    ...flags,
  ];
  const options = { cwd: folder, stdio: ['ignore', 'ignore', 'pipe'], encoding: 'utf8' };
  const start = performance.now();
  const { status, stderr, error } = spawnSync(command, rest, options);
  const ms = performance.now() - start;
  if (status !== 0) throw new Error(`${program} ${action} ${flags.at(-1)}: ${error ?? stderr}`);
  return { ms, mib: hasGnuTime ? Number(stderr.trim().split('\n').at(-1)) / 1024 : undefined };
}
