// An intrinsic's dag beside the LLVM IR that it builds. Pointing at either marks its part of the other.
import { useState } from 'preact/hooks';
import type { MveFunction, MveIr } from '#wasm';
import { Code, Prose } from '../../components/code';
import { PlaceLink } from '../../components/controls';
import { CopyButton } from '../../components/export-buttons';
import type { ViewProps } from '../view';

type Path = readonly number[];

interface Marking {
  /** The node that is pointed at. */
  marked: Path | undefined;
  mark: (path: Path | undefined) => void;
}

const isWithin = (inner: Path, outer: Path | undefined) =>
  outer?.every((position, depth) => inner[depth] === position) ?? false;

function Dag({ known, marked, mark }: { known: MveFunction } & Marking) {
  const builders = known.ir?.lines.flatMap(({ node }) => (node ? [node.path] : [])) ?? [];
  // An operand such as a constant makes no line of its own, and stands for the node that uses it.
  const builderOf = (path: Path) =>
    builders.filter((it) => isWithin(path, it)).sort((a, b) => b.length - a.length)[0];
  return (
    <div role="group" aria-label="The codegen dag">
      <pre class="mve-dag" onMouseLeave={() => mark(undefined)}>
        {known.dagRuns.map(({ text, path }, at) => (
          <span
            key={at}
            data-marked={isWithin(path, marked)}
            onMouseEnter={() => mark(builderOf(path))}
          >
            <Code text={text} />
          </span>
        ))}
      </pre>
    </div>
  );
}

function Lines({ ir, reveal, marked, mark }: { ir: MveIr } & Pick<ViewProps, 'reveal'> & Marking) {
  return (
    <div class="mve-ir" role="group" aria-label="LLVM IR">
      {ir.lines.map(({ text, node }, at) => (
        <pre
          key={at}
          data-marked={node !== undefined && String(node.path) === marked?.toString()}
          onMouseEnter={() => mark(node?.path)}
          onMouseLeave={() => mark(undefined)}
          onFocusIn={() => mark(node?.path)}
          onFocusOut={() => mark(undefined)}
        >
          <PlaceLink place={node?.place} reveal={reveal}>
            <code>{text}</code>
          </PlaceLink>
        </pre>
      ))}
    </div>
  );
}

interface Props extends Pick<ViewProps, 'reveal'> {
  known: MveFunction;
  /** The path of the file that LLVM's intrinsics were read from. */
  checkedAgainst: string | undefined;
}

export function DagAndIr({ known, reveal, checkedAgainst }: Props) {
  const [marked, mark] = useState<Path>();
  const { ir, noIr } = known;
  return (
    <>
      <div class="mve-code">
        <Dag {...{ known, marked, mark }} />
        {ir && <Lines {...{ ir, reveal, marked, mark }} />}
      </div>
      {ir ? (
        <div class="mve-ir-actions">
          <p class="muted">
            For <code>{ir.call}</code>
            {checkedAgainst && (
              <>
                , with the intrinsics of <code>{checkedAgainst}</code>
              </>
            )}
          </p>
          <CopyButton text={ir.lines.map(({ text }) => `${text}\n`).join('')} label="Copy IR" />
          <CopyButton text={`${ir.testOpening}\n${ir.test}`} label="Copy FileCheck test" />
        </div>
      ) : (
        <p class="muted">
          There is no IR to show: <Prose text={noIr ?? ''} />.
        </p>
      )}
    </>
  );
}
