// The Output view: what a template writes, and for each line, the template's line and the def that made it.
import { useMemo, useRef } from 'preact/hooks';
import type { TemplateOutput } from '#wasm';
import { Callout, Empty, PlaceLink } from '../../components/controls';
import { ProblemDetails } from '../../editor/problem';
import { TextViewer } from '../../editor/text-viewer';
import { folderOf, nameOf } from '../../workspace/paths';
import { useCursor, useFollowing } from '../cursor';
import { useQuery } from '../queries';
import { isIndex, useText, useValueOf } from '../state';
import type { View, ViewProps } from '../view';
import './output.css';

const LIKE_C = /\.(c|cc|cpp|h|hpp|inc|def)$/;
const STARTER = `{# A line for each def. Try a query, such as defs("class:Instruction"), and write its fields. #}
{% for d in defs("!is:anonymous") %}
{{ d.NAME }}: {{ d|classes|join(", ") }}
{% endfor %}
`;

function NoTemplate({ results, editFiles, reveal }: ViewProps) {
  const { root } = results.program.settings;
  const folder = folderOf(root) && `${folderOf(root)}/`;
  const path = `${folder}${nameOf(root).replace(/\.td$/, '')}.txt.jinja`;
  const add = () => {
    editFiles?.({ label: `Created ${path}`, files: new Map([[path, STARTER]]) });
    const start = { line: 0, column: 0 };
    reveal({ path, start, end: start });
  };
  return (
    <Empty title="No template">
      <p>
        A file whose name ends in <code>.jinja</code> writes code, tables or documents from the
        records. What it writes shows here, as you type.
      </p>
      {editFiles && (
        <button type="button" class="button primary output-start" onClick={add}>
          Add a template
        </button>
      )}
    </Empty>
  );
}

function Origin({
  results,
  reveal,
  template,
  line,
}: ViewProps & { template: string; line: number }) {
  const { value } = useQuery(results, 'outputLine', template, line);
  if (!value) return <span class="muted">Line {line + 1}</span>;
  return (
    <>
      <span class="muted">Line {line + 1} is from</span>
      <PlaceLink place={value.template} reveal={reveal} />
      {value.def && (
        <>
          <span class="muted">for</span>
          <PlaceLink place={value.def.place} reveal={reveal}>
            <b>{value.def.name}</b>
          </PlaceLink>
        </>
      )}
    </>
  );
}

/** Why there is no new text. */
function Failure({
  output,
  actions,
  isStale,
}: Pick<ViewProps, 'actions'> & { output: TemplateOutput; isStale: boolean }) {
  const error = output.problems.find(({ severity }) => severity === 'error');
  if (!error)
    return <Empty title="No output">Templates run once the TableGen has no errors.</Empty>;
  return (
    <>
      {!isStale && <Empty title="No output">The template gives an error.</Empty>}
      {isStale && (
        <Callout tone="warning">
          <b>Stale.</b> This is the last output without errors.
        </Callout>
      )}
      <div class="output-error" role="group" aria-label="The template’s first error">
        <ProblemDetails problem={error} actions={actions} />
      </div>
    </>
  );
}

function Written(props: ViewProps & { output: TemplateOutput; choose: (path: string) => void }) {
  const { output, results, choose } = props;
  const { template, templates, fileName } = output;
  const [line, setLine] = useValueOf(template, 'output.line', isIndex);
  // A template is broken for most of the time that it is being typed.
  const last = useRef(output);
  if (output.text !== undefined) last.current = output;
  const { text = '', isCut } = last.current;
  const isFailed = output.text === undefined;
  const isStale = isFailed && last.current.text !== undefined;
  const lineCount = useMemo(() => text.split('\n').length, [text]);
  const whole = async () => (await results.query('outputText', template)) ?? text;
  return (
    <div class="output" data-failed={isFailed} data-empty={isFailed && !isStale}>
      <TextViewer
        text={text}
        whole={isCut ? whole : undefined}
        fileName={fileName}
        language={LIKE_C.test(fileName) ? 'c' : 'plain'}
        line={line}
        onLine={setLine}
      >
        {templates.length > 1 && (
          <select
            aria-label="Template"
            value={template}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            {templates.map((path) => (
              <option key={path}>{path}</option>
            ))}
          </select>
        )}
      </TextViewer>
      {isCut && <Callout>Only the start is shown. Copy and Download give all of it.</Callout>}
      {isFailed ? (
        <Failure output={output} actions={props.actions} isStale={isStale} />
      ) : (
        <div class="output-origin" role="group" aria-label="Origin of the line">
          {line === undefined || line >= lineCount ? (
            <span class="muted">Click a line to see what made it.</span>
          ) : (
            <Origin {...props} template={template} line={line} />
          )}
        </div>
      )}
    </div>
  );
}

function Output(props: ViewProps) {
  const { results, reveal } = props;
  const [chosen, choose] = useText('output.template');
  const answer = useQuery(results, 'outputs', chosen);
  const output = answer.value?.chosen;
  const edited = useCursor()?.path ?? '';
  const generator = answer.value && (output?.templates.includes(edited) ? edited : '');
  useFollowing(generator, chosen !== '', reveal, (path) => path && choose(path));
  if (answer.error) return <Callout tone="error">{answer.error}</Callout>;
  if (!answer.value) return null;
  if (!output) return <NoTemplate {...props} />;
  return <Written key={output.template} {...props} output={output} choose={choose} />;
}

export default { Component: Output } satisfies View;
