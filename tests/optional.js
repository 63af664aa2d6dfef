// Where the inputs are that a checkout may lack, and the way that a test says it is skipping.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const SHARED = join(ROOT, '../shared');
export const CORPUS = process.env.TDLAB_CORPUS ?? join(homedir(), '.cache/tdlab-corpus');
/** Exists if the site was built with LLVM's headers. */
export const PACKED_LLVM = join(ROOT, 'target/site/llvm-licence.txt');

/** The `tdlab` command, as built in `debug` or `release`. */
export const nativeProgram = (profile) =>
  resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', profile, 'tdlab');

/** Whether a path is absent. If so, prints the line that `cargo xtask test` repeats at its end. */
export function lacks(path, what) {
  if (existsSync(path)) return false;
  const reason = path === PACKED_LLVM ? 'the build found no LLVM' : `${path} is absent`;
  console.log(`SKIPPED: ${what}, since ${reason}`);
  return true;
}
