// Where one tab is in its workspaces. A reload comes back to that, wherever other tabs have gone.
import { isRootShared, isSharedOption } from './other-tab';
import { ownPreference, setOwnPreference } from './storage';
import type { Workspace } from './workspace';

/** Its `id` is the workspace's `lastingName`. */
type Place = Pick<Workspace, 'id' | 'root' | 'rootFor' | 'tabs' | 'tab' | 'view' | 'options'>;

/** The browser's Back may lead to a link that was open before this workspace. */
const MOST_PLACES = 10;
/** The end of a link has its checksum, and so tells it from others. */
const LONGEST_NAME = 200;

/** An example or a link has a new id each time that it is opened, but the same name. */
export const lastingName = ({ example, id }: Workspace) => example?.slice(-LONGEST_NAME) ?? id;

const only = (options: Workspace['options'], isWanted: (key: string) => boolean) =>
  Object.fromEntries(Object.entries(options).filter(([key]) => isWanted(key)));

const keptPlaces = () => [JSON.parse(ownPreference('place') ?? '[]') as Place | Place[]].flat();

export function keepPlace(workspace: Workspace): void {
  const { root, rootFor, tabs, tab, view } = workspace;
  const options = only(workspace.options, (key) => !isSharedOption(key));
  const place: Place = { id: lastingName(workspace), root, rootFor, tabs, tab, view, options };
  const all = [place, ...keptPlaces().filter(({ id }) => id !== place.id)].slice(0, MOST_PLACES);
  // A pasted patch can fill the storage. No place is better than an outdated one.
  [all, [place], []].some((places) => setOwnPreference('place', JSON.stringify(places)));
}

/** The workspace as this tab last showed it. */
export function atKeptPlace(workspace: Workspace): Workspace {
  const place = keptPlaces().find(({ id }) => id === lastingName(workspace));
  if (!place) return workspace;
  const { view, tabs, tab } = place;
  const options = { ...only(workspace.options, isSharedOption), ...place.options };
  // An address says which file is open, and has yet to fetch any other.
  if (workspace.example?.startsWith('#')) return { ...workspace, view, options };
  const hasOwnRoot = !isRootShared(workspace) && workspace.files.has(place.root);
  const { root, rootFor } = hasOwnRoot ? place : workspace;
  return { ...workspace, root, rootFor, tabs, tab, view, options };
}
