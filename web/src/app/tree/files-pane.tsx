// The left of the page: the tree of files, or a search in them.
import { useMemo, useState } from 'preact/hooks';
import { counted, IconButton } from '../../components/controls';
import { isEdited, originName, withRemovedFiles } from '../../workspace/workspace';
import { act } from '../act';
import type { Playground } from '../playground';
import { Search } from './search';
import { Tree } from './tree';
import './tree.css';

export function FilesPane({ playground }: { playground: Playground }) {
  const { workspace, dialog, search } = playground;
  const { files, removed } = workspace;
  const sources = playground.sources.value;
  const [onlyEdited, setOnlyEdited] = useState(false);
  const edited = [...files].flatMap(([path, file]) => (isEdited(file) ? path : []));
  const isNarrowed = onlyEdited && edited.length > 0;
  const paths = useMemo(
    () => (isNarrowed ? edited : sources.paths()),
    [sources.listing.value, removed, (isNarrowed ? edited : [...files.keys()]).join('\n')],
  );
  const restore = () =>
    playground.timeline.perform(
      `Restored ${counted(removed.length, 'removed file')}`,
      withRemovedFiles(workspace),
    );

  return (
    <>
      <div class="bar">
        <h2 class="grow">Files</h2>
        <IconButton
          icon="file"
          label="Go to file"
          onClick={() => (dialog.value = { kind: 'go-to-file' })}
        />
        <IconButton
          icon={search.value ? 'close' : 'search'}
          label={search.value ? 'Back to the tree' : 'Find in files'}
          onClick={() => (search.value = search.value ? undefined : {})}
        />
        <IconButton
          icon="download"
          label="Export all files"
          onClick={() => void act(playground, (it) => it.exportZip(playground))}
        />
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
