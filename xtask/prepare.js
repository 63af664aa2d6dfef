// npm's `prepare` script: builds the package when it is packed, or installed from a git URL.
import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, realpathSync } from 'node:fs';
import { sep } from 'node:path';

const { INIT_CWD = '.', npm_command: command, TDLAB_PREPARED } = process.env;
// npm also runs this after it installs the checkout's own dependencies, which needs no build.
const isFromInside = (realpathSync(INIT_CWD) + sep).startsWith(realpathSync('.') + sep);
const isPacking = ['pack', 'publish', 'run', 'run-script'].includes(command);

if (!TDLAB_PREPARED && (isPacking || !isFromInside)) {
  // For a git URL npm has just installed them, and xtask need not do it again.
  if (!isFromInside && existsSync('node_modules/vite')) {
    copyFileSync('package-lock.json', 'node_modules/.installed-lock');
  }
  // What npm was told about this installation, such as --global, must not steer the build's own.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_config_(global|prefix|omit)$/i.test(name),
    ),
  );
  const { error, status } = spawnSync('cargo', ['xtask', 'dist', '--no-pack'], {
    env,
    stdio: ['ignore', 2, 2],
  });
  if (error) console.error('Building tdlab from its sources needs Rust, from https://rustup.rs.');
  process.exitCode = status ?? 1;
}
