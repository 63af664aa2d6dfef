// Where one tab is in its workspace. A reload comes back to that, wherever other tabs have gone.
import { isRootShared, isSharedOption } from './other-tab';
import { ownPreference, setOwnPreference } from './storage';
import type { Workspace } from './workspace';

type Place = Pick<Workspace, 'id' | 'root' | 'rootFor' | 'tabs' | 'tab' | 'view' | 'options'>;

const only = (options: Workspace['options'], isWanted: (key: string) => boolean) =>
  Object.fromEntries(Object.entries(options).filter(([key]) => isWanted(key)));

export function keepPlace({ id, root, rootFor, tabs, tab, view, options }: Workspace): void {
  const own = only(options, (key) => !isSharedOption(key));
  const place: Place = { id, root, rootFor, tabs, tab, view, options: own };
  setOwnPreference('place', JSON.stringify(place));
}

/** The workspace as this tab last showed it. */
export function atKeptPlace(workspace: Workspace): Workspace {
  const place = JSON.parse(ownPreference('place') ?? 'null') as Place | null;
  if (place?.id !== workspace.id) return workspace;
  const hasOwnRoot = !isRootShared(workspace) && workspace.files.has(place.root);
  const { root, rootFor } = hasOwnRoot ? place : workspace;
  const options = { ...only(workspace.options, isSharedOption), ...place.options };
  return { ...workspace, ...place, root, rootFor, options };
}
