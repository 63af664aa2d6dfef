// An instruction as a test for llvm-mc.
import { Prose } from '../../components/code';
import { CopyButton } from '../../components/export-buttons';
import { Section } from '../card';
import { useQuery } from '../queries';
import { useText } from '../state';
import type { ViewProps } from '../view';
import { OptionInput } from './option-input';
import { useMachine } from './words';

export function McTest({ record, results }: ViewProps & { record: string }) {
  const [triple] = useText('instructions.triple');
  const { value: test, error } = useQuery(results, 'mcTest', record, triple, useMachine());
  return (
    <Section title="A test for llvm-mc">
      {test && <pre class="card-code">{test}</pre>}
      {error && <Prose text={error} />}
      <div class="machine-controls">
        <OptionInput option="instructions.triple" label="Triple" placeholder="the target’s name" />
        {test && <CopyButton text={test} label="Copy test" />}
      </div>
    </Section>
  );
}
