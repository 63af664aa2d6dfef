// The lines of each generated file that concern one intrinsic. They are made only when asked for.
import { Code } from '../../components/code';
import { useQuery } from '../queries';
import { Details, useOpen } from '../state';
import type { ViewProps } from '../view';

type Props = Pick<ViewProps, 'results'> & { name: string };

function Excerpts({ results, name }: Props) {
  const { value: excerpts = [], error } = useQuery(results, 'mveExcerpts', name);
  if (error) return <p>{error}</p>;
  return (
    <>
      {excerpts.map(({ file, lines }) => (
        <div key={file} class="mve-excerpt" role="group" aria-label={file}>
          <h4 class="mono">{file}</h4>
          {lines.length === 0 && <p class="muted">Nothing</p>}
          {lines.map(({ number, text }) => (
            <pre key={number} data-line={number}>
              <Code text={text} language="c" />
            </pre>
          ))}
        </div>
      ))}
    </>
  );
}

export function OnlyMine(props: Props) {
  const [isOpen] = useOpen('mine');
  return (
    <Details part="mine" class="mve-mine">
      <summary>Only mine: its lines in the five generated files</summary>
      {isOpen && <Excerpts {...props} />}
    </Details>
  );
}
