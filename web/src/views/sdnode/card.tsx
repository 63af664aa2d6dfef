// One node: its description, the ways in which it is built, and the findings about it.
import type { NodeRow, Problem } from '#wasm';
import { Code } from '../../components/code';
import { Badge, counted, PlaceLink } from '../../components/controls';
import { ProblemDetails } from '../../editor/problem';
import type { ViewProps } from '../view';
import { Box } from './box';

export function Findings(
  props: { label: string; problems: Problem[] } & Pick<ViewProps, 'actions'>,
) {
  if (props.problems.length === 0) return null;
  return (
    <div class="node-findings" role="group" aria-label={props.label}>
      {props.problems.map((problem) => (
        <ProblemDetails problem={{ ...problem, record: undefined }} actions={props.actions} />
      ))}
    </div>
  );
}

export function NodeCard(props: { node: NodeRow } & Pick<ViewProps, 'reveal' | 'actions'>) {
  const { node, reveal, actions } = props;
  return (
    <article class="node" data-node={node.name} data-flagged={node.findings.length > 0}>
      <header>
        <PlaceLink place={node.place} reveal={reveal}>
          <b>{node.name}</b>
        </PlaceLink>
        <span class="node-properties">
          {node.properties.map((property) => (
            <Badge title={property}>{property.replace(/^SDNP/, '')}</Badge>
          ))}
        </span>
        <PlaceLink place={node.place} reveal={reveal} />
      </header>
      <div class="node-boxes">
        <Box ports={node.ports}>{node.opcode}</Box>
        {node.builds.map(({ label, place, ports, violations }) => (
          <Box ports={ports} isBuilt>
            <PlaceLink place={place} reveal={reveal}>
              {label ? `${label} as built` : 'as built'}
            </PlaceLink>{' '}
            <Badge tone={violations > 0 ? 'error' : 'good'}>
              {violations > 0 ? counted(violations, 'violation') : 'passes'}
            </Badge>
          </Box>
        ))}
        {node.hiddenBuilds > 0 && <p class="muted">and {node.hiddenBuilds} more as built</p>}
      </div>
      <ul class="node-constraints" aria-label="Constraints">
        {node.profile && (
          <li>
            <PlaceLink place={node.profile[1]} reveal={reveal}>
              {node.profile[0]}
              {node.constraints.length > 0 && ':'}
            </PlaceLink>
          </li>
        )}
        {node.constraints.map(({ spelling, meaning, isFaulty }) => (
          <li title={meaning} data-faulty={isFaulty}>
            <Code text={spelling} />
          </li>
        ))}
      </ul>
      <Findings label={`Findings about ${node.name}`} problems={node.findings} actions={actions} />
    </article>
  );
}
