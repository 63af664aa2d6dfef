// Opens a file of the workspace, and has the evaluation follow to a root that includes it.
import { quoted } from '../../engine/query';
import { isTemplate, nameOf, variantOf } from '../../workspace/paths';
import { LLVM } from '../../workspace/origins/headers';
import { messageOf, Trouble } from '../../workspace/origins/trouble';
import type { Sources } from '../../workspace/sources';
import {
  originName,
  programOf,
  withFiles,
  withTab,
  type Workspace,
} from '../../workspace/workspace';
import type { Playground } from '../playground';
import { remedyFor } from '../remedies';

/** Has the Records view list the file's own records, unless the user has a filter of their own. */
function focusedOn(workspace: Workspace, path: string, isGuarded: boolean): Workspace {
  const { options, root, files } = workspace;
  if (!/^(file:("[^"]*"|\S*))?$/.test(options['records.filter'] ?? '')) return workspace;
  const isAmbiguous = [...files.keys()].some((it) => it !== path && nameOf(it) === nameOf(path));
  const name = isAmbiguous ? path : nameOf(path);
  // A target's root stands for the whole target. A file with a guard, as in MLIR, stands for itself.
  const filter =
    (path !== root || isGuarded) && programOf(workspace).files.has(path)
      ? `file:${quoted(name)}`
      : '';
  return { ...workspace, options: { ...options, 'records.filter': filter } };
}

async function hasGuard({ connection, workspace }: Playground, path: string): Promise<boolean> {
  return (await connection.call('scan', workspace.files.get(path)?.text ?? '')).guarded;
}

export const missing = (workspace: Workspace, path: string) =>
  new Trouble(
    `There is no ${path} in ${originName(workspace) ?? ''}. Check the ref and the path; the repository must be public.`,
  );

/** The language of the release of LLVM that a root with these include folders lies in. */
async function languageOfTree(
  { connection }: Playground,
  sources: Sources,
  root: string,
  folders: string[],
) {
  const { repository } = sources.workspace;
  const named =
    repository?.name === LLVM && (await connection.call('languageOfRef', repository.ref));
  if (named) return named;
  for (const path of await connection.call('versionFiles', root, folders)) {
    // Only a build has the header, so no repository is asked for it.
    const file = repository && path.endsWith('.h') ? undefined : await sources.reader.read(path);
    const stated = file && (await connection.call('languageIn', file.text));
    if (stated) return stated;
  }
  return undefined;
}

/** Finds the root that the workspace is waiting for, with the include folders that it needs. */
export async function findRoot(playground: Playground, sources: Sources): Promise<void> {
  const path = sources.workspace.rootFor;
  if (path === undefined) return;
  const isRead = () => sources.workspace.files.has(path);
  if (!isRead()) await sources.take([path]);
  if (!isRead()) {
    if (sources.isOpen) throw missing(sources.workspace, path);
    return;
  }
  const { root, includeDirs } = await sources.survey(path);
  await sources.takeTemplates(root);
  const isGuarded = await hasGuard(playground, path);
  // Later searches leave the language to the user.
  const isFirst = sources.workspace.root === path;
  const stated = isFirst ? await languageOfTree(playground, sources, root, includeDirs) : undefined;
  const before = sources.workspace;
  if (!sources.isOpen) return;
  // The file may have been renamed meanwhile, or another chosen.
  if (before.rootFor !== path) return findRoot(playground, sources);
  const isNamedForRoot = before.title.replace(/ \(edited\)$/, '') === nameOf(before.root);
  const title = isNamedForRoot
    ? nameOf(root) + before.title.slice(nameOf(before.root).length)
    : before.title;
  const folders = [...new Set([...includeDirs, ...before.includeDirs])];
  const language = before.language === '22' ? (stated ?? '22') : before.language;
  const found = { ...before, title, root, language, rootFor: undefined, includeDirs: folders };
  playground.keeper.adjust(focusedOn(found, path, isGuarded));
}

/** Reads a file if need be. If it cannot be had, says why and gives false. */
export async function obtain(playground: Playground, path: string, again: () => unknown) {
  const sources = playground.sources.value;
  if (playground.workspace.files.has(path)) return true;
  try {
    await sources.take([path]);
    if (!sources.isOpen) return false;
    if (playground.workspace.files.has(path)) return true;
    playground.notice.value = {
      text: `There is no ${path} in ${originName(sources.workspace) ?? 'this workspace'}.`,
    };
  } catch (error) {
    const remedy = error instanceof Trouble ? error.remedy : 'retry';
    const action = remedyFor(playground, remedy, again);
    playground.notice.value = { text: messageOf(error), action };
  }
  return false;
}

/** For a file that the user picked by name. */
export async function openFile(playground: Playground, path: string, line?: number): Promise<void> {
  const sources = playground.sources.value;
  const wasRead = playground.workspace.files.has(path);
  if (!(await obtain(playground, path, () => openFile(playground, path, line)))) return;
  if (line === undefined) playground.showTab(path);
  else playground.showLine(path, line);
  if (isTemplate(path)) return sources.takeTemplates(path);
  const { workspace } = playground;
  // Among files that the user put together, the root is for them to choose.
  if (originName(workspace) === undefined || workspace.files.get(path)?.original === undefined)
    return;
  const reached = await sources.follow().then(
    (it) => it.reached,
    // If the includes cannot be followed now, a file that had not been read is none of them.
    () => (wasRead ? [path] : []),
  );
  const isGuarded = await hasGuard(playground, path);
  if (!sources.isOpen || playground.workspace.tab !== path) return;
  if (reached.includes(path) && playground.workspace.rootFor === undefined) {
    playground.keeper.adjust(focusedOn(playground.workspace, path, isGuarded));
  } else {
    playground.keeper.adjust({ ...playground.workspace, rootFor: path });
    await sources.hold(() => findRoot(playground, sources));
  }
}

/** Finds the text for a tab that came with a link or from storage, or else closes it. */
export async function fillTab(playground: Playground, path: string): Promise<void> {
  const sources = playground.sources.value;
  const text = await sources.uneditedText(path);
  const { tab, files, root } = playground.workspace;
  if (!sources.isOpen || tab !== path || files.has(path)) return;
  if (text !== undefined || path === root) playground.showTab(path, text ?? '');
  else playground.closeTab(path);
}

/** Gives a lone fragment a root that includes what it lacks, and leaves the fragment as it is. */
export function addContext(playground: Playground, directive: string): void {
  const { workspace } = playground;
  const fragment = workspace.root;
  const taken = playground.sources.value.paths();
  const root = variantOf(fragment, 'root', (path) => taken.includes(path));
  const name = nameOf(fragment);
  const text = `// The context in which ${name} is evaluated.\n${directive}include ${JSON.stringify(name)}\n`;
  const changed = withTab({ ...withFiles(workspace, [[root, { text }]]), root }, root);
  playground.timeline.perform(`Added ${root}`, withTab(changed, workspace.tab));
}
