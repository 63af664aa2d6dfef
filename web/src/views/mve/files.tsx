// The whole files that Clang's generator would write, to read, copy and download.
import { useState } from 'preact/hooks';
import { Callout, counted, Toolbar } from '../../components/controls';
import { TextViewer } from '../../editor/text-viewer';
import { ProblemDetails } from '../../editor/problem';
import { useQuery } from '../queries';
import type { ViewProps } from '../view';

export function Files({ results, actions, isCde }: ViewProps & { isCde: boolean }) {
  const [chosen, setChosen] = useState<string>();
  const action = chosen ?? `gen-arm-${isCde ? 'cde' : 'mve'}-header`;
  const { value: file, error } = useQuery(results, 'mveFile', action);
  if (error) return <Callout tone="error">{error}</Callout>;
  if (!file) return null;

  return (
    <>
      <Toolbar>
        <select
          aria-label="Action"
          class="mono"
          value={action}
          onChange={(event) => setChosen(event.currentTarget.value)}
        >
          {file.actions.map((each) => (
            <option key={each} value={each}>
              -{each}
            </option>
          ))}
        </select>
        <span class="muted">{file.description}</span>
      </Toolbar>
      {file.text === undefined ? (
        <div class="mve-refusal" tabIndex={0}>
          <p>
            <code>{file.name}</code> cannot be generated, because of{' '}
            {counted(file.errorCount, 'error')}.
          </p>
          {file.errors.map((problem, at) => (
            <ProblemDetails key={at} {...{ problem, actions }} />
          ))}
        </div>
      ) : (
        <TextViewer text={file.text} fileName={file.name} />
      )}
    </>
  );
}
