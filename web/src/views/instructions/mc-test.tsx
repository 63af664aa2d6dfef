// An instruction as a test for llvm-mc.
import { Prose } from '../../components/code';
import { CopyButton } from '../../components/export-buttons';
import { Section } from '../card';
import { useQuery } from '../queries';
import type { ViewProps } from '../view';
import { OptionInput } from './option-input';
import { chosenMachine } from './words';

export function McTest({ record, results, options, setOption }: ViewProps & { record: string }) {
  const triple = options['instructions.triple'] ?? '';
  const { value: test, error } = useQuery(
    results,
    'mcTest',
    record,
    triple,
    chosenMachine(options),
  );
  return (
    <Section title="A test for llvm-mc">
      {test && <pre class="card-code">{test}</pre>}
      {error && <Prose text={error} />}
      <div class="machine-controls">
        <OptionInput
          option="instructions.triple"
          label="Triple"
          placeholder="the target’s name"
          {...{ options, setOption }}
        />
        {test && <CopyButton text={test} label="Copy test" />}
      </div>
    </Section>
  );
}
