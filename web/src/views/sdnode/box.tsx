// Draws a node as LLVM's graphs do: operands along the top, results along the bottom.
import type { ComponentChildren } from 'preact';
import type { NodePort, NodePorts, PortRole } from '#wasm';

const MEANINGS: Record<PortRole, string> = {
  chain: 'The chain, which orders side effects',
  value: 'A value',
  variadic: 'Any number of further values',
  glue: 'Glue, which keeps two nodes together',
  optionalGlue: 'Glue, which may be absent',
};

const TIE_LETTERS = 'TUVWXYZ';

function Port({ port, isBuilt }: { port: NodePort; isBuilt?: boolean }) {
  const { role, number, types, tie, flaw } = port;
  const letter = tie === undefined ? undefined : (TIE_LETTERS[tie] ?? `T${tie}`);
  const title = [
    number === undefined || isBuilt ? MEANINGS[role] : `Value ${number} in constraints`,
    letter && `has the same type as every other ${letter}`,
    flaw === 'missing' && 'described, but not built',
  ];
  return (
    <li class={`port port-${role}`} data-flaw={flaw} title={title.filter(Boolean).join('; ')}>
      {number !== undefined && <span class="port-number">{isBuilt ? `#${number}` : number} </span>}
      {letter && <span class="port-tie">{letter} </span>}
      {flaw && <b>{flaw === 'missing' ? 'no ' : '✕ '}</b>}
      {types}
      {role === 'variadic' && '…'}
      {role === 'optionalGlue' && '?'}
    </li>
  );
}

function Side({ label, ports, isBuilt }: { label: string; ports: NodePort[]; isBuilt?: boolean }) {
  return (
    <ol class="ports" aria-label={label}>
      {ports.map((port) => (
        <Port port={port} isBuilt={isBuilt} />
      ))}
      {ports.length === 0 && <li class="port muted">no {label.toLowerCase()}</li>}
    </ol>
  );
}

export function Box(props: { ports: NodePorts; isBuilt?: boolean; children: ComponentChildren }) {
  return (
    <div class="node-box">
      <span aria-hidden="true">in</span>
      <Side label="Operands" ports={props.ports.operands} isBuilt={props.isBuilt} />
      <div class="node-label">{props.children}</div>
      <span aria-hidden="true">out</span>
      <Side label="Results" ports={props.ports.results} isBuilt={props.isBuilt} />
    </div>
  );
}
