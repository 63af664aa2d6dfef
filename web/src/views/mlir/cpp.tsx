// The C++ of an op: what its author must write, and what they can call.
import type { MlirCpp } from '#wasm';
import { Code } from '../../components/code';

/** Without the namespaces that dialects use anyway, and the parameters that every builder has. */
const brief = (signature: string) =>
  signature
    .replace(/^static void build\([^,]*odsBuilder, [^,)]*odsState/, 'build(builder, state')
    .replaceAll(/(?<!\w)::(mlir|llvm)::/g, '');

export function Signatures(props: { title: string; signatures: string[]; causes?: string[] }) {
  const { title, signatures, causes } = props;
  if (signatures.length === 0) return null;
  return (
    <>
      <h4>{title}</h4>
      <ul class="mlir-signatures" aria-label={title}>
        {signatures.map((signature, at) => (
          <li key={signature} title={signature}>
            <Code language="c" text={brief(signature) + (causes ? `  // ${causes[at]}` : '')} />
          </li>
        ))}
      </ul>
    </>
  );
}

export function Cpp({ class: name, hooks, accessors, builders }: MlirCpp) {
  return (
    <>
      <Code language="c" text={`class ${name}`} />
      <Signatures
        title="For you to write"
        signatures={hooks.map(({ signature }) => signature)}
        causes={hooks.map(({ cause }) => cause)}
      />
      <Signatures title="Accessors" signatures={accessors} />
      <Signatures title="Builders" signatures={builders} />
    </>
  );
}
