// The left of the page: the tree of files, or a search in them.
import { useMemo, useState } from 'preact/hooks';
import { counted } from '../../components/controls';
import { isEdited, originName, withRemovedFiles } from '../../workspace/workspace';
import { CommandButton } from '../command-button';
import { commandsOf } from '../commands';
import type { Playground } from '../playground';
import { Search } from './search';
import { Tree } from './tree';
import './tree.css';

export function FilesPane({ playground }: { playground: Playground }) {
  const { workspace, search } = playground;
  const commands = commandsOf(playground);
  const { files, removed } = workspace;
  const sources = playground.sources.value;
  const [onlyEdited, setOnlyEdited] = useState(false);
  const edited = [...files].flatMap(([path, file]) => (isEdited(file) ? path : []));
  const isNarrowed = onlyEdited && edited.length > 0;
  const paths = useMemo(
    () => (isNarrowed ? edited : sources.paths()),
    [sources.listing.value, removed, (isNarrowed ? edited : [...files.keys()]).join('\n')],
  );
  const leaveSearch = {
    title: 'Back to the tree',
    icon: 'close',
    run: () => (search.value = undefined),
  } as const;
  const restore = () =>
    playground.timeline.perform(
      `Restored ${counted(removed.length, 'removed file')}`,
      withRemovedFiles(workspace),
    );

  return (
    <>
      <div class="bar">
        <h2 class="grow">Files</h2>
        <CommandButton command={commands.goToFile} />
        <CommandButton command={search.value ? leaveSearch : commands.findInFiles} />
        <CommandButton command={commands.exportZip} />
      </div>
      {search.value ? (
        <Search playground={playground} />
      ) : (
        <Tree playground={playground} paths={paths} />
      )}
      {originName(workspace) !== undefined && edited.length + removed.length > 0 && (
        <p class="tree-foot">
          {edited.length > 0 && (
            <button type="button" class="link" onClick={() => setOnlyEdited(!isNarrowed)}>
              {isNarrowed ? 'Show all files' : `Show ${counted(edited.length, 'edited file')}`}
            </button>
          )}
          {removed.length > 0 && (
            <button type="button" class="link" title={removed.join('\n')} onClick={restore}>
              Restore {counted(removed.length, 'removed file')}
            </button>
          )}
        </p>
      )}
    </>
  );
}
