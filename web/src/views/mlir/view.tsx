// The Operations view: what each MLIR op, type and rewrite makes, or the page of their dialect.
import { Callout, Empty } from '../../components/controls';
import { useQuery } from '../queries';
import type { View, ViewProps } from '../view';
import { Browser } from './browser';
import './mlir.css';

function Operations(view: ViewProps) {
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
  return <Browser {...view} total={all.total} />;
}

export default { Component: Operations } satisfies View;
