// LLVM's targets and MLIR's dialects, to open as they are.
import { packs, version } from 'virtual:headers';
import { Dialog } from '../../components/dialog';
import { LLVM } from '../../workspace/origins/headers';
import { host } from '../../workspace/origins/host';
import { rootOfTarget } from '../../workspace/origins/reference';
import { openFromGitHub, openPacked } from '../actions';
import type { Playground } from '../playground';
import { useFetching } from './open';
import type { DialogProps } from './props';

/** The release of llvm-project that is fetched. */
const RELEASE = 'llvmorg-21.1.0';

const TARGETS = `AArch64 AMDGPU ARC ARM AVR BPF CSKY Hexagon Lanai LoongArch M68k Mips MSP430 NVPTX
  PowerPC RISCV Sparc SPIRV SystemZ VE WebAssembly X86 XCore Xtensa`;
const DIALECTS = 'Affine Arith Complex ControlFlow Func Index Math MemRef SCF Tensor Vector';

interface RealSource {
  title: string;
  kind: 'LLVM target' | 'Clang’s intrinsics' | 'MLIR dialect';
  origin: string;
  open: (playground: Playground) => Promise<void>;
}

const fetched = (path: string, view: string) => ({
  origin: `${RELEASE}, from GitHub`,
  open: (playground: Playground) =>
    openFromGitHub(playground, { repository: { name: LLVM, ref: RELEASE }, path }, view),
});

/** A dialect is among MLIR's headers, so a site that has those needs no network for it. */
function dialect(name: string) {
  const path = `mlir/Dialect/${name}/IR/${name}Ops.td`;
  if (!packs.has('mlir')) return fetched(`mlir/include/${path}`, 'mlir');
  const open = (playground: Playground) => openPacked(playground, path, 'mlir');
  return { origin: `${version}, from this site`, open };
}

export const realSources: RealSource[] = [
  ...TARGETS.split(/\s+/).map((title): RealSource => {
    const path = `llvm/lib/Target/${title}/${rootOfTarget(title)}`;
    return { title, kind: 'LLVM target', ...fetched(path, 'records') };
  }),
  {
    title: 'arm_mve.td',
    kind: 'Clang’s intrinsics',
    ...fetched('clang/include/clang/Basic/arm_mve.td', 'mve'),
  },
  ...DIALECTS.split(' ').map((title): RealSource => ({
    title,
    kind: 'MLIR dialect',
    ...dialect(title),
  })),
];

function Group(props: {
  playground: Playground;
  title: string;
  remark: string;
  sources: RealSource[];
}) {
  const { attempt, line } = useFetching(props.remark);
  return (
    <section>
      <h3>{props.title}</h3>
      <div class="chips">
        {props.sources.map(({ title, open }) => (
          <button
            key={title}
            type="button"
            class="button"
            onClick={() => attempt(() => open(props.playground))}
          >
            {title}
          </button>
        ))}
      </div>
      {line}
    </section>
  );
}

export function RealSources({ playground }: { playground: Playground }) {
  const remark = `Fetched from ${host} when you choose one.`;
  return (
    <>
      <Group
        playground={playground}
        title={`LLVM ${RELEASE.replace('llvmorg-', '')} itself`}
        remark={`${remark} BPF and Lanai are small ones to start with.`}
        sources={realSources.filter(({ kind }) => kind !== 'MLIR dialect')}
      />
      <Group
        playground={playground}
        title="MLIR’s dialects"
        remark={packs.has('mlir') ? `From MLIR ${version}, as a copy that you can edit.` : remark}
        sources={realSources.filter(({ kind }) => kind === 'MLIR dialect')}
      />
    </>
  );
}

export function RealSourcesDialog({ playground, onClose }: DialogProps) {
  return (
    <Dialog title="Try LLVM’s or MLIR’s" onClose={onClose}>
      <div class="sections">
        <RealSources playground={playground} />
      </div>
    </Dialog>
  );
}
