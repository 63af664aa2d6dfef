// All that the gallery offers: the examples of each view, and LLVM's own sources on GitHub.
import { readExample } from './example';
import { rootOfTarget } from './origins/reference';
import { isTemplate } from './paths';

const texts = import.meta.glob<string>(
  ['../../../examples/*/*.{td,jinja}', '!**/examples/{tour,reference,cmake,cargo}/*'],
  { eager: true, query: '?raw', import: 'default' },
);

export const examples = Object.entries(texts).flatMap(([path, text]) =>
  isTemplate(path) ? [] : readExample(path, text, texts),
);

/** The release of llvm-project that the gallery opens. */
export const RELEASE = 'llvmorg-21.1.0';

const TARGETS = `AArch64 AMDGPU ARC ARM AVR BPF CSKY Hexagon Lanai LoongArch M68k Mips MSP430 NVPTX
  PowerPC RISCV Sparc SPIRV SystemZ VE WebAssembly X86 XCore Xtensa`;

export const realSources = [
  ...TARGETS.split(/\s+/).map((title) => {
    const path = `llvm/lib/Target/${title}/${rootOfTarget(title)}`;
    return { title, path, view: 'records' };
  }),
  { title: 'arm_mve.td', path: 'clang/include/clang/Basic/arm_mve.td', view: 'mve' },
];
