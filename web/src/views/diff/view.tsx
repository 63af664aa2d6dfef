// The Diff view: what the edits since a pinned baseline, or a patch, do to the records.
import { useState } from 'preact/hooks';
import { Callout, Empty, FilterInput, Toolbar } from '../../components/controls';
import { Superseded, type Results } from '../../engine/project';
import { useChoice, useText } from '../state';
import type { View, ViewProps } from '../view';
import { BASELINE, freeBaseline, pinnedNow, useBaseline } from './baseline';
import { Changes } from './changes';
import { CheckOptions } from './check-options';
import './diff.css';
import { PatchPanel } from './patch';
import { OtherSettings } from './settings';

function Diff(props: ViewProps) {
  const { results, options, setOption, editFiles, isCurrent } = props;
  const baseline = useBaseline(results, options[BASELINE] ?? '');
  const [filter, setFilter] = useText('diff.filter');
  const [panel, setPanel] = useChoice('diff.panel', ['', 'patch', 'checks']);
  const [fault, setFault] = useState<string>();
  /** The stale results that were not pinned. */
  const [refused, setRefused] = useState<Results>();

  const attempt = (work: Promise<unknown>) => {
    setFault(undefined);
    work.catch((error: unknown) => {
      if (error instanceof Superseded) setFault('The text changed meanwhile. Try again.');
      else if (error instanceof Error) setFault(error.message);
    });
  };
  const pin = async () => {
    const baseline = await pinnedNow(results);
    if (isCurrent()) setOption(BASELINE, baseline);
    else setRefused(results);
  };
  const unpin = () => {
    setOption(BASELINE, '');
    attempt(freeBaseline(results));
  };
  const toggle = (name: typeof panel, label: string) => (
    <button
      type="button"
      class="button"
      aria-expanded={panel === name}
      onClick={() => setPanel(panel === name ? '' : name)}
    >
      {label}
    </button>
  );

  return (
    <>
      <Toolbar>
        <div class="diff-actions">
          <button type="button" class="button" onClick={() => attempt(pin())}>
            {baseline.kind === 'none' ? 'Pin baseline' : 'Pin again'}
          </button>
          {baseline.kind !== 'none' && (
            <button type="button" class="button" onClick={unpin}>
              Unpin
            </button>
          )}
          {(editFiles ?? panel === 'patch') && toggle('patch', 'Patch')}
          {toggle('checks', 'Checks')}
        </div>
        {baseline.kind !== 'none' && (
          <FilterInput
            label="Filter changes"
            placeholder="Filter by record or field"
            value={filter}
            onChange={setFilter}
          />
        )}
      </Toolbar>
      <PatchPanel {...props} isOpen={panel === 'patch'} onApplied={() => setPanel('')} />
      {panel === 'checks' && <CheckOptions {...props} />}
      {refused === results && !isCurrent() && (
        <Callout tone="error">
          Nothing was pinned, since these records are of an earlier text. Pin once the present text
          has been evaluated without errors.
        </Callout>
      )}
      {fault && <Callout tone="error">{fault}</Callout>}
      {baseline.kind === 'none' && (
        <Empty title="What does a change do?">
          Pin the present records as a baseline, then edit. Every record that is added, removed or
          changed is listed here, under the assignment that caused it.
          {editFiles && ' Or paste the patch of a pull request.'}
        </Empty>
      )}
      {baseline.kind === 'working' && <Empty title="Evaluating the baseline…" />}
      {baseline.kind === 'failed' && (
        <Empty title="No baseline">Pin one again: {baseline.message}.</Empty>
      )}
      {baseline.kind === 'ready' && (
        <>
          <OtherSettings baseline={options[BASELINE] ?? ''} now={results.program.settings} />
          <Changes {...props} baseline={baseline.key} filter={filter} />
        </>
      )}
    </>
  );
}

export default { Component: Diff } satisfies View;
