// Opens what the gallery lists, beyond its examples: saved work, and a packed header.
import { packedHeader } from '../../engine/headers';
import type { Listed } from '../../workspace/database';
import { nameOf } from '../../workspace/paths';
import { createWorkspace } from '../../workspace/workspace';
import type { Playground } from '../playground';
import { refreshFolder } from './folder';

export async function openSaved(playground: Playground, { id, title }: Listed): Promise<void> {
  const isWanted = playground.beginOpening();
  const isOpen = id === playground.workspace.id;
  const workspace = isOpen ? undefined : await playground.keeper.find(id);
  if (!isWanted()) return;
  playground.dialog.value = undefined;
  if (workspace) playground.open(workspace);
  else if (!isOpen) playground.notice.value = { text: `“${title}” is damaged, or was deleted.` };
  if (workspace?.folder !== undefined) await refreshFolder(playground);
}

/** Starts a workspace with a copy of one of the headers that are packed beside the site. */
export async function openPacked(playground: Playground, path: string, view: string) {
  const isWanted = playground.beginOpening();
  const text = await packedHeader(path);
  if (!isWanted()) return;
  if (text === undefined) throw new Error(`The headers of this site have no ${path}.`);
  const name = nameOf(path);
  playground.open(createWorkspace(name, new Map([[name, { text }]]), name, view));
  playground.update(playground.workspace);
}
