// The MVE view: the intrinsics by family, or the files that Clang's generator makes of them.
import { useState } from 'preact/hooks';
import {
  Callout,
  counted,
  Empty,
  FilterInput,
  Segmented,
  Toolbar,
} from '../../components/controls';
import { Prose } from '../../components/code';
import { useQuery } from '../queries';
import type { View, ViewProps } from '../view';
import { Browser } from './browser';
import { Files } from './files';
import './mve.css';

function Mve(view: ViewProps) {
  const [filter, setFilter] = useState('');
  const [mode, setMode] = useState<'intrinsics' | 'files'>('intrinsics');
  const { value: overview, error } = useQuery(view.results, 'mveOverview');

  if (error) return <Callout tone="error">{error}</Callout>;
  if (!overview) return null;
  if (overview.families === 0) {
    return (
      <Empty title="No MVE intrinsics">
        Add <code>include "tdlab/mve.td"</code> and a def of class <code>Intrinsic</code>, open an
        MVE example, or drop in Clang’s <code>arm_mve.td</code> and <code>arm_mve_defs.td</code>.
      </Empty>
    );
  }

  return (
    <>
      <Toolbar>
        <Segmented
          label="What to show"
          options={[
            { value: 'intrinsics', label: 'Intrinsics' },
            { value: 'files', label: 'Generated files' },
          ]}
          value={mode}
          onChange={setMode}
        />
        {mode === 'intrinsics' ? (
          <FilterInput
            label="Filter intrinsics"
            placeholder="Filter by name"
            value={filter}
            onChange={setFilter}
          />
        ) : (
          <span class="grow" />
        )}
        <span class="count">
          {counted(overview.intrinsics, 'intrinsic')} in{' '}
          {counted(overview.families, 'family', 'families')}
        </span>
      </Toolbar>
      {overview.assumption && (
        <Callout tone="accent">
          <b>Older schema:</b> <Prose text={overview.assumption} />.
        </Callout>
      )}
      <Browser {...view} {...{ filter, setFilter }} hidden={mode !== 'intrinsics'} />
      {mode === 'files' && <Files {...view} isCde={overview.isCde} />}
    </>
  );
}

export default { Component: Mve } satisfies View;
