// The whole files that Clang's generator would write, to read, copy and download.
import { Callout, counted, Toolbar } from '../../components/controls';
import { TextViewer } from '../../editor/text-viewer';
import { ProblemDetails } from '../../editor/problem';
import { useQuery } from '../queries';
import { useText } from '../state';
import type { ViewProps } from '../view';

export function Files(props: ViewProps & { isCde: boolean; isUsual?: boolean }) {
  const { results, actions, isCde, isUsual } = props;
  const [chosen, setChosen] = useText('mve.action');
  const usual = `gen-arm-${isCde ? 'cde' : 'mve'}-header`;
  const action = isUsual || !chosen ? usual : chosen;
  const { value: file, error } = useQuery(results, 'mveFile', action);
  // A link may name an action that there is not.
  if (error && !isUsual) return <Files {...props} isUsual />;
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
