// Draws a view only when its results change, and keeps a fault in it from reaching the editor.
import { useErrorBoundary, useLayoutEffect, useMemo } from 'preact/hooks';
import { Empty } from '../../components/controls';
import type { Results } from '../../engine/project';
import { isCurrent } from '../../views/current';
import { CursorContext } from '../../views/cursor';
import type { ListedView } from '../../views/registry';
import type { FileEdits } from '../../views/view';
import type { Playground } from '../playground';
import { showView } from './choice';

export function ViewHost(props: {
  view: ListedView;
  results: Results;
  stale: boolean;
  playground: Playground;
}) {
  const { view, results, stale, playground } = props;
  const { options } = playground.workspace;
  const [fault, retry] = useErrorBoundary() as [unknown, () => void];
  useLayoutEffect(() => {
    if (fault) retry();
  }, [results]);
  const drawn = useMemo(() => {
    const actions = playground.actionsOn(results);
    const setOption = (key: string, value: string) => playground.setOption(key, value);
    // An edit that is worked out on stale text would overwrite the newer.
    const editFiles = stale
      ? undefined
      : (edits: FileEdits) => playground.editFiles(results, edits);
    const tree = () => ({
      paths: playground.sources.value.paths(),
      isRepository: playground.workspace.repository !== undefined,
    });
    return (
      <CursorContext.Provider value={playground.cursor}>
        <view.Component
          {...{ results, actions, options, setOption, editFiles, tree }}
          isCurrent={() => isCurrent(playground.project.peek(), results)}
          reveal={actions.reveal}
          showView={(id) => showView(playground, id)}
        />
      </CursorContext.Provider>
    );
  }, [results, options, stale]);
  if (!fault) return drawn;
  return <Empty title="This view failed">{fault instanceof Error && fault.message}</Empty>;
}
