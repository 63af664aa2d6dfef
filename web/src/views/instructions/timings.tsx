// What an instruction costs in each scheduling model.
import type { SchedCost, Timing } from '#wasm';
import { counted } from '../../components/controls';
import { Section } from '../card';
import { Source, Why } from './links';

function Resources({ cost }: { cost: SchedCost }) {
  return (
    <span class="machine-run">
      {cost.when.length > 0 && (
        <span class="muted">if {cost.when.map(({ name }) => name).join(' and ')}</span>
      )}
      {cost.resources.map(({ name, place, cycles }) => (
        <Source place={place}>{cycles === 1 ? name : `${name} × ${cycles}`}</Source>
      ))}
    </span>
  );
}

function Rows({ timing }: { timing: Timing }) {
  const { model, processors, source, costs, moreCosts, isUnsupported } = timing;
  const head = (
    <th scope="row" rowSpan={Math.max(costs.length, 1)} title={processors.join(', ')}>
      <Source place={model.place}>{model.name}</Source>
      {moreCosts > 0 && <div class="muted">and {counted(moreCosts, 'more case')}</div>}
    </th>
  );
  if (isUnsupported || costs.length === 0) {
    return (
      <tr>
        <th scope="row">
          <Source place={model.place}>{model.name}</Source>
        </th>
        <td colSpan={4} class="muted">
          {isUnsupported ? 'Not supported' : 'Not described'}
        </td>
      </tr>
    );
  }
  return costs.map((cost, at) => (
    <tr key={at}>
      {at === 0 && head}
      <td>
        <Source place={cost.writes[0]?.place ?? source?.place}>{String(cost.latency)}</Source>
      </td>
      <td>{cost.microOps < 0 ? 'by C++' : cost.microOps}</td>
      <td class="machine-wide">
        <Resources cost={cost} />
      </td>
      <td>{source && <Source place={source.place}>{source.name}</Source>}</td>
    </tr>
  ));
}

export function Timings({ record, timings }: { record: string; timings: Timing[] }) {
  if (timings.length === 0) return null;
  return (
    <Section title="Scheduling" aside={<Why record={record} field="SchedRW" />}>
      <table class="machine-table">
        <thead>
          <tr>
            {['Model', 'Latency', 'Micro-ops', 'Resources', 'Through'].map((title) => (
              <th scope="col">{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {timings.map((timing) => (
            <Rows key={timing.model.name} timing={timing} />
          ))}
        </tbody>
      </table>
    </Section>
  );
}
