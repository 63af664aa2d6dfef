// A box that takes a word or a line of assembly, and shows the other.
import type { Decoded, Encoded } from '#wasm';
import { Prose } from '../../components/code';
import { useQuery } from '../queries';
import { Details, useText } from '../state';
import type { ViewProps } from '../view';
import { CardLink } from './links';
import { OptionInput } from './option-input';
import { useMachine, hooksInWords } from './words';

/** No mnemonic starts as a word or a list of bytes does, but `add` could be either. */
const WORD = /^[\d[]/;

const bytesInHex = (bytes: number[]) =>
  `[${bytes.map((byte) => `0x${byte.toString(16).padStart(2, '0')}`).join(',')}]`;

function Answer({ answer, result }: { answer: Decoded | Encoded; result: string | undefined }) {
  const { record, bytes, operands, hooks, alternatives, problem } = answer;
  if (!record) {
    return (
      <p class="machine-problem">
        <Prose text={problem ?? ''} />
      </p>
    );
  }
  const hooked = operands.filter((operand) => operand.hooks.length > 0);
  const remarks = [
    ...hooked.map(({ name, raw, hooks }) =>
      [`$${name}`, raw && `raw field ${raw}`, hooksInWords(hooks)].filter(Boolean).join(', '),
    ),
    hooks.length > 0 && `the whole is ${hooksInWords(hooks)}`,
    alternatives.length > 0 && `C++ may take it for ${alternatives.join(' or ')}`,
  ].filter(Boolean);
  return (
    <>
      <p class="machine-run">
        <b class="mono">{result}</b>
        {bytes && <span class="mono muted">{bytesInHex(bytes)}</span>}
        <CardLink record={record} />
      </p>
      {remarks.length > 0 && <p class="muted">{remarks.join('; ')}</p>}
    </>
  );
}

function Translation({ results, text }: ViewProps & { text: string }) {
  const machine = useMachine();
  const { value: [decoded] = [], error } = useQuery(results, 'decode', [text], machine);
  const { value: [encoded] = [] } = useQuery(results, 'encode', [text], machine);
  if (error) {
    return (
      <p class="machine-problem">
        <Prose text={error} />
      </p>
    );
  }
  if (!decoded || !encoded) return null;
  return !encoded.record && (decoded.record !== undefined || WORD.test(text)) ? (
    <Answer answer={decoded} result={decoded.text} />
  ) : (
    <Answer answer={encoded} result={encoded.word} />
  );
}

export function Translator(view: ViewProps) {
  const text = useText('instructions.text')[0].trim();
  const [, setEndian] = useText('instructions.endian');
  const machine = useMachine();
  const chosen = [machine.cpu, machine.features, machine.bigEndian && 'big-endian'];
  return (
    <section class="machine-translator" aria-label="Decode or encode">
      <OptionInput
        option="instructions.text"
        label="Try"
        placeholder="A word in hex, or a line of assembly"
      />
      <div role="status">{text && <Translation text={text} {...view} />}</div>
      <Details part="machine">
        <summary>For {chosen.filter(Boolean).join(', ') || 'every processor'}</summary>
        <div class="machine-controls">
          <OptionInput option="instructions.cpu" label="Processor" placeholder="any" />
          <OptionInput option="instructions.features" label="Features" placeholder="+a,-b" />
          <label>
            <input
              type="checkbox"
              checked={machine.bigEndian}
              onChange={(event) => setEndian(event.currentTarget.checked ? 'big' : '')}
            />{' '}
            Big-endian
          </label>
        </div>
      </Details>
    </section>
  );
}
