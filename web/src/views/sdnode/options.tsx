// The controls that stand for the command line's flags. The workspace keeps their values.
import { useRef } from 'preact/hooks';
import { Badge, counted } from '../../components/controls';
import { Icon } from '../../components/icon';
import { useQuery } from '../queries';
import { useOpen } from '../state';
import type { ViewProps } from '../view';

const EXAMPLE = `t0: ch,glue = EntryToken
t2: i64,ch = CopyFromReg t0, Register:i64 %0
t9: ch,glue = ToyISD::COPY t0, t2, t2, Constant:i64<32>, Constant:i64<8>`;

export function Namespace({ results, options, setOption }: ViewProps) {
  const choices = useQuery(results, 'nodeChoices').value;
  return (
    <label class="node-option">
      Namespace
      <input
        list="sdnode-namespaces"
        placeholder={choices?.defaultNamespace}
        value={options['sdnode-namespace'] ?? ''}
        spellcheck={false}
        autocomplete="off"
        onInput={(event) => setOption('sdnode-namespace', event.currentTarget.value)}
      />
      <datalist id="sdnode-namespaces">
        {choices?.namespaces.map((namespace) => (
          <option value={namespace} />
        ))}
      </datalist>
    </label>
  );
}

export function BuiltOptions({ results, options, setOption }: ViewProps) {
  const { modes = [], dumped = 0 } = useQuery(results, 'nodeChoices').value ?? {};
  const dump = options['dag'] ?? '';
  // Emptying the box must not close it.
  const hadDump = useRef(dump !== '');
  const [isOpen, setOpen] = useOpen('dump', hadDump.current);
  const choice = (label: string, key: string, values: string[]) => {
    const chosen = options[key] ?? '';
    return (
      <label class="node-option">
        {label}
        <select value={chosen} onChange={(event) => setOption(key, event.currentTarget.value)}>
          {[...new Set(['', ...values, chosen])].map((value) => (
            <option value={value}>{value || 'any'}</option>
          ))}
        </select>
      </label>
    );
  };

  return (
    <div class="node-dump">
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Icon name="chevron" /> Verify a DAG dump
        {dump !== '' && <Badge tone="accent">{counted(dumped, 'node')}</Badge>}
      </button>
      {isOpen && (
        <div>
          <textarea
            aria-label="DAG dump"
            placeholder={`Paste what llc -debug-only=isel prints:\n${EXAMPLE}`}
            value={dump}
            rows={5}
            wrap="off"
            spellcheck={false}
            onInput={(event) => setOption('dag', event.currentTarget.value)}
          />
          {choice('Pointer width', 'pointer-width', ['16', '32', '64'])}
          {choice('Hardware mode', 'hw-mode', modes)}
        </div>
      )}
    </div>
  );
}
