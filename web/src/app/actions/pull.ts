// Opens a pull request: its base as the origin and the baseline, and its `.td` files as edits.
import { counted } from '../../components/controls';
import { BASELINE } from '../../workspace/baseline';
import { fetchPull, type Change } from '../../workspace/origins/api';
import { fetchFile } from '../../workspace/origins/github';
import { api, host, isHostAllowed } from '../../workspace/origins/host';
import { inParallel, readSource } from '../../workspace/origins/reader';
import type { Pull } from '../../workspace/origins/reference';
import { Trouble } from '../../workspace/origins/trouble';
import type { Sources } from '../../workspace/sources';
import {
  createWorkspace,
  type Repository,
  type Workspace,
  type WorkspaceFile,
  type OriginFile,
} from '../../workspace/workspace';
import type { Playground } from '../playground';
import { findRoot, missing } from './navigate';

/** The others are in the tree. */
const MOST_TABS = 12;

/** A target's root includes the headers, so it shows what the changes to those do too. */
function firstOf(changes: readonly Change[]): string | undefined {
  const rank = ({ before, after }: Change) =>
    (after?.includes('lib/Target/') ? 0 : 2) + (before ? 0 : 1);
  return changes.filter(({ after }) => after).toSorted((a, b) => rank(a) - rank(b))[0]?.after;
}

async function workspaceOf(playground: Playground, pull: Pull) {
  const { title, base, head, changes, isCut } = await fetchPull(pull);
  const first = firstOf(changes);
  const cut = isCut ? ' GitHub lists only its first 3,000 files.' : '';
  if (first === undefined) {
    const what = changes.length > 0 ? 'only removes .td files' : 'changes no .td file';
    throw new Trouble(`Pull request ${pull.number} ${what}.${cut}`);
  }
  const read = async (repository: Repository, path: string) => {
    const blob = await fetchFile(repository, path);
    if (!blob) throw missing({ ...playground.workspace, repository }, path);
    return { path, ...(await readSource(blob, playground.connection)) };
  };
  const [olds, news] = [new Map<string, OriginFile>(), new Map<string, OriginFile>()];
  await inParallel(changes, async ({ before, after }) => {
    if (before) olds.set(before, await read(base, before));
    if (after) news.set(after, await read(head, after));
  });
  const paths = [...news.keys()].sort();
  const files = new Map(
    [...news].map(([path, { text, bytes }]): [string, WorkspaceFile] => [
      path,
      { text, bytes, original: olds.get(path)?.text },
    ]),
  );
  const displaced = [...olds.values()].filter(({ path }) => !news.has(path));
  // A new file was as good as empty, and may be the root.
  const texts = [
    ...paths.map((path) => [path, '']),
    ...[...olds].map(([path, { text }]) => [path, text]),
  ];
  const workspace: Workspace = {
    ...createWorkspace(`#${pull.number} ${title}`, files, first, 'diff'),
    rootFor: first,
    repository: base,
    tabs: [...new Set([first, ...paths])].slice(0, MOST_TABS),
    removed: displaced.map(({ path }) => path),
    displaced,
    options: { [BASELINE]: JSON.stringify({ files: Object.fromEntries(texts) as object }) },
  };
  return { workspace, paths, cut };
}

/** Says which changes the open root does not show. */
async function unreachedNote(sources: Sources, paths: readonly string[]): Promise<string> {
  const { reached } = await sources.follow();
  const others = paths.filter((path) => !reached.includes(path));
  if (others.length === 0) return '';
  const some = `${counted(others.length, 'changed file')}, such as ${others[0] ?? ''}`;
  return `${sources.workspace.root} does not include ${some}. Open one from the tree to evaluate its root.`;
}

/** Throws `Trouble`. It is saved once it is edited, and till then the address names it. */
export async function openPull(playground: Playground, pull: Pull, view = 'diff'): Promise<void> {
  if (!isHostAllowed()) {
    const hosts = new Set([host, ...(api ? [new URL(api).host] : [])]);
    throw new Trouble(
      `This needs a pull request of ${pull.name}, from ${[...hosts].join(' and ')}.`,
      'allow',
    );
  }
  const isWanted = playground.beginOpening();
  const { workspace, paths, cut } = await workspaceOf(playground, pull);
  if (!isWanted()) return;
  playground.setAddress(
    `#github=${pull.name}/pull/${pull.number}${view === 'diff' ? '' : `&view=${view}`}`,
  );
  playground.open({ ...workspace, view, example: location.hash }, (sources) => {
    void sources.hold(async () => {
      await findRoot(playground, sources);
      const text = `${await unreachedNote(sources, paths)}${cut}`.trim();
      if (text && sources.isOpen) playground.notice.value = { text };
    });
  });
}
