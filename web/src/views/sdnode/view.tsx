// The SDNodes view: the nodes as boxes, or the tables that are generated from them.
import type { NodeScope } from '#wasm';
import {
  Callout,
  counted,
  Empty,
  FilterInput,
  Segmented,
  Toolbar,
} from '../../components/controls';
import { VirtualList } from '../../components/virtual-list';
import { useRows } from '../queries';
import { useChoice, useText } from '../state';
import type { View, ViewProps } from '../view';
import { Findings, NodeCard } from './card';
import { Generated } from './generated';
import { BuiltOptions, Namespace } from './options';
import './sdnode.css';

function NoNodes(props: { scope: NodeScope; text: string; all: number; showAll: () => void }) {
  const { scope, all, showAll } = props;
  const isFiltered = props.text.trim() !== '';
  const title = scope === 'flagged' ? 'No node has a finding' : 'No nodes in your files';
  return (
    <Empty title={isFiltered ? 'No nodes match' : title}>
      {all > 0 ? (
        <button type="button" class="link" onClick={showAll}>
          Show {counted(all, 'node')} from all files
        </button>
      ) : isFiltered ? (
        'Each word must be part of a node’s name, opcode, profile or properties.'
      ) : (
        <>
          After <code>include "tdlab/sdnode.td"</code>, try{' '}
          <code>def max : SDNode&lt;"ToyISD::MAX", SDTIntBinOp&gt;;</code>
        </>
      )}
    </Empty>
  );
}

function SdNodes(props: ViewProps) {
  const { results, reveal, actions } = props;
  const [page, setPage] = useChoice('sdnode.page', ['nodes', 'generated']);
  const [text, setText] = useText('sdnode.filter');
  const [scope, setScope] = useChoice('sdnode.scope', ['own', 'all', 'flagged']);
  const rows = useRows(results, 'nodeRows', { text, scope });
  const { own, all, flagged, otherFindings = [] } = rows.value ?? {};
  const empty = <NoNodes {...{ scope, text }} all={all ?? 0} showAll={() => setScope('all')} />;

  return (
    <>
      <Toolbar>
        <Segmented
          label="What to show"
          options={[
            { value: 'nodes', label: 'Nodes' },
            { value: 'generated', label: 'Generated C++' },
          ]}
          value={page}
          onChange={setPage}
        />
        {page === 'generated' ? (
          <Namespace {...props} />
        ) : (
          <>
            <FilterInput label="Filter nodes" value={text} onChange={setText} />
            <Segmented
              label="Nodes to list"
              options={[
                { value: 'own', label: 'Yours', count: own },
                { value: 'all', label: 'All', count: all },
                { value: 'flagged', label: 'Flagged', count: flagged },
              ]}
              value={scope}
              onChange={setScope}
            />
          </>
        )}
      </Toolbar>
      {page === 'generated' ? (
        <Generated {...props} />
      ) : (
        <>
          <BuiltOptions {...props} />
          {rows.error && <Callout tone="error">{rows.error}</Callout>}
          <Findings label="Other findings" problems={otherFindings} actions={actions} />
          <VirtualList label="Nodes" rows={rows} rowHeight={170} empty={empty}>
            {(node) => <NodeCard {...{ node, reveal, actions }} />}
          </VirtualList>
        </>
      )}
    </>
  );
}

export default { Component: SdNodes } satisfies View;
