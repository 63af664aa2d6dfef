// Shows the records in the place of a view whose backend is still on its way, or still at work.
import { useEffect, useState } from 'preact/hooks';
import { Callout } from '../../components/controls';
import type { Results } from '../../engine/project';
import { recordsView, type ListedView } from '../../views/registry';
import type { Playground } from '../playground';

export function StandIn(props: { view: ListedView; results: Results; playground: Playground }) {
  const { view, results, playground } = props;
  // What is chosen here is not the Records view's own choice, and goes when the view comes.
  const [options, setOptions] = useState(view.meanwhile ?? {});
  const actions = playground.actionsOn(results);
  useEffect(() => void view.load?.().catch(() => undefined), [view]);
  return (
    <>
      <Callout tone="accent">
        <b>Preparing the {view.title} view…</b> Meanwhile, here are the records.
      </Callout>
      <recordsView.Component
        {...{ results, actions, options }}
        setOption={(key, value) => setOptions((before) => ({ ...before, [key]: value }))}
        isCurrent={() => false}
        reveal={actions.reveal}
      />
    </>
  );
}
