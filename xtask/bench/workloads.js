// The inputs that are measured, as far as this machine has them.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const REFERENCE = 'llvm-tblgen-22';
const TARGETS = ['BPF', 'ARM', 'AArch64', 'X86', 'RISCV', 'AMDGPU'];

/** Paths are relative to `folder`. */
function workload(name, folder, root, includeDirs) {
  const flags = [...includeDirs.flatMap((dir) => ['-I', dir]), root];
  return existsSync(join(folder, root)) ? [{ name, folder, root, includeDirs, flags }] : [];
}

export function workloads(corpus) {
  const target = (name) => {
    const here = `llvm/lib/Target/${name}`;
    const includeDirs = ['llvm/include', here, 'llvm/lib/Target'];
    return workload(name, join(corpus, 'llvm-21'), `${here}/${name}.td`, includeDirs);
  };
  const headers = workload(
    'Target.td',
    process.env.TDLAB_LLVM_INCLUDE,
    'llvm/Target/Target.td',
    [],
  );
  return [...headers, ...TARGETS.flatMap(target)];
}

export function mveWorkload(corpus) {
  const basic = 'clang/include/clang/Basic';
  return workload('MVE', join(corpus, 'llvm-21'), `${basic}/arm_mve.td`, [basic])[0];
}

export function dialectWorkload() {
  const root = 'mlir/Dialect/LLVMIR/LLVMOps.td';
  return workload('LLVM dialect', process.env.TDLAB_LLVM_INCLUDE, root, ['.'])[0];
}

/** Each file that the reference reads for a workload, as `[path, text]`. */
export function filesOf({ folder, root, flags }) {
  const scratch = mkdtempSync(join(tmpdir(), 'tdlab-bench-'));
  try {
    const outputs = ['-o', join(scratch, 'out'), '-d', join(scratch, 'deps')];
    execFileSync(REFERENCE, ['--null-backend', ...outputs, ...flags], { cwd: folder });
    const [, listed] = readFileSync(join(scratch, 'deps'), 'utf8').split(/:(?=\s)/);
    const paths = [root, ...listed.split(/\s+/).filter(Boolean)];
    return paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
