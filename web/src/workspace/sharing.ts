// Works out what a link must hold for its recipient to see the same.
import type { Connection } from '../engine/connection';
import { fetchFile } from './origins/github';
import { allowHost } from './origins/host';
import { inParallel, readSource } from './origins/reader';
import { Trouble } from './origins/trouble';
import type { Sources } from './sources';
import { isEdited, type Repository, type Workspace, type WorkspaceFile } from './workspace';

/** The workspace without those files of its folder that are neither included, edited nor open. */
export async function inUse(sources: Sources): Promise<Workspace> {
  if (sources.workspace.folder === undefined) return sources.workspace;
  const reached = await sources.follow().then(
    (it) => new Set(it.reached),
    () => undefined,
  );
  const { workspace } = sources;
  const isUsed = ([path, file]: [string, WorkspaceFile]) =>
    !reached || reached.has(path) || isEdited(file) || workspace.tabs.includes(path);
  return { ...workspace, files: new Map([...workspace.files].filter(isUsed)) };
}

/** The workspace as edits to a repository: each file that differs from the one there counts as edited. */
export async function basedOn(
  workspace: Workspace,
  repository: Repository,
  connection: Connection,
): Promise<Workspace> {
  allowHost();
  const files = new Map<string, WorkspaceFile>();
  await inParallel(workspace.files, async ([path, { text }]) => {
    const blob = await fetchFile(repository, path);
    files.set(path, { text, original: blob && (await readSource(blob, connection)).text });
  });
  if ([...files.values()].every(({ original }) => original === undefined)) {
    const name = `${repository.name}@${repository.ref}`;
    throw new Trouble(
      `${name} has none of these files. Check the ref, and that the folder is the repository’s top.`,
    );
  }
  return { ...workspace, files, repository, folder: undefined };
}
