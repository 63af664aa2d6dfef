// The MVE view: the intrinsics by family, or the files that Clang's generator makes of them.
import { Callout, Empty } from '../../components/controls';
import { useQuery } from '../queries';
import type { View, ViewProps } from '../view';
import { Browser } from './browser';
import './mve.css';

function Mve(view: ViewProps) {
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
  return <Browser {...view} overview={overview} />;
}

export default { Component: Mve } satisfies View;
