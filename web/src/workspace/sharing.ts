// Works out what a link or a zip must hold for its recipient to see the same.
import type { Connection } from '../engine/connection';
import { fetchFile } from './origins/github';
import { allowHost } from './origins/host';
import { inParallel, readSource } from './origins/reader';
import { Trouble } from './origins/trouble';
import { isTemplate } from './paths';
import type { Sources } from './sources';
import { isEdited, type Repository, type Workspace, type WorkspaceFile } from './workspace';

/** The workspace without those files of its folder that are neither included, templates, edited nor open. */
export async function inUse(sources: Sources): Promise<Workspace> {
  if (sources.workspace.folder === undefined) return sources.workspace;
  const reached = await sources.follow().then(
    (it) => new Set(it.reached),
    () => undefined,
  );
  const { workspace } = sources;
  const isUsed = ([path, file]: [string, WorkspaceFile]) =>
    !reached ||
    reached.has(path) ||
    isTemplate(path) ||
    isEdited(file) ||
    workspace.tabs.includes(path);
  return { ...workspace, files: new Map([...workspace.files].filter(isUsed)) };
}

/** The workspace with those files of its folder that it has not read, and why any are lacking. */
export async function withEveryFile(sources: Sources) {
  await sources.restored;
  await sources.folder.peek()?.listed;
  const { workspace } = sources;
  const files = new Map(workspace.files);
  const failures: unknown[] = [];
  const unread = sources.paths().filter((path) => !files.has(path));
  await inParallel(unread, async (path) => {
    try {
      const source = await sources.reader.read(path);
      if (source) files.set(path, { ...source, original: source.text });
    } catch (error) {
      failures.push(error);
    }
  });
  return { workspace: { ...workspace, files }, failures };
}

/** The workspace as edits to a repository: each file that differs from the one there counts as edited. */
export async function basedOn(
  workspace: Workspace,
  repository: Repository,
  connection: Connection,
): Promise<Workspace> {
  allowHost();
  const files = new Map<string, WorkspaceFile>();
  await inParallel(workspace.files, async ([path, file]) => {
    const blob = await fetchFile(repository, path);
    files.set(path, { ...file, original: blob && (await readSource(blob, connection)).text });
  });
  if ([...files.values()].every(({ original }) => original === undefined)) {
    const name = `${repository.name}@${repository.ref}`;
    throw new Trouble(
      `${name} has none of these files. Check the ref, and that the folder is the repository’s top.`,
    );
  }
  return { ...workspace, files, repository, folder: undefined, displaced: undefined };
}
