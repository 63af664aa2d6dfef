// The Operations view: what each MLIR op, type and rewrite makes, or the page of their dialect.
import { useState } from 'preact/hooks';
import {
  Callout,
  counted,
  Empty,
  FilterInput,
  Segmented,
  Toolbar,
} from '../../components/controls';
import { useQuery } from '../queries';
import type { View, ViewProps } from '../view';
import { Browser } from './browser';
import { DialectPage } from './page';
import './mlir.css';

function Operations(view: ViewProps) {
  const [filter, setFilter] = useState('');
  const [mode, setMode] = useState<'cards' | 'page'>('cards');
  const { value: all, error } = useQuery(view.results, 'mlirRows', 0, 0, '');

  if (error) return <Callout tone="error">{error}</Callout>;
  if (!all) return null;
  if (all.total === 0) {
    return (
      <Empty title="No MLIR operations">
        Add <code>include "tdlab/mlir.td"</code> and a def of class <code>Op</code>, open an MLIR
        example from the gallery, or drop in your dialect’s files.
      </Empty>
    );
  }

  return (
    <>
      <Toolbar>
        <Segmented
          label="What to show"
          options={[
            { value: 'cards', label: 'Definitions' },
            { value: 'page', label: 'Documentation' },
          ]}
          value={mode}
          onChange={setMode}
        />
        {mode === 'cards' && (
          <>
            <FilterInput
              label="Filter operations"
              placeholder="Filter by name"
              value={filter}
              onChange={setFilter}
            />
            <span class="count">{counted(all.total, 'definition')}</span>
          </>
        )}
      </Toolbar>
      <Browser {...view} {...{ filter, setFilter }} hidden={mode !== 'cards'} />
      {mode === 'page' && <DialectPage {...view} />}
    </>
  );
}

export default { Component: Operations } satisfies View;
