// Says that the open file is no part of what is evaluated, and offers the two ways to change that.
import { canBeRoot, folderOf, isPatch, isTemplate, nameOf, plainPath } from '../workspace/paths';
import { withTab, withText, type Workspace } from '../workspace/workspace';
import { commandsOf } from './commands';
import type { Playground } from './playground';

/** Whether the latest evaluation went to its end without reading the open file. */
export function isTabUnread(playground: Playground): boolean {
  const { tab, root, rootFor, files } = playground.workspace;
  const { latest } = playground.project.value.state.value;
  if (!latest?.finished || latest.program.settings.root !== root || rootFor !== undefined)
    return false;
  const { files: read, problems } = latest.summary;
  if (!files.has(tab) || isTemplate(tab) || problems.some(({ code }) => code === 'limit'))
    return false;
  const aliases = playground.sources.value.aliases.value;
  return !read.some((path) => (aliases.get(path) ?? plainPath(path)) === tab);
}

/** At the root's end, the file can use all that the root defines. */
function withTabIncluded(workspace: Workspace): Workspace {
  const { root, tab, files } = workspace;
  const home = `${folderOf(root)}/`;
  const text = files.get(root)?.text ?? '';
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const opening = /(^|[\r\n])$/.test(text) ? '' : lineEnd;
  const name = JSON.stringify(tab.startsWith(home) ? tab.slice(home.length) : tab);
  const changed = withText(workspace, root, `${text}${opening}include ${name}${lineEnd}`);
  return withTab(withTab(changed, root), tab);
}

export function NotIncluded({ playground }: { playground: Playground }) {
  const { workspace, timeline } = playground;
  const { root, tab, files } = workspace;
  const include = () => timeline.perform(`Included ${tab} in ${root}`, withTabIncluded(workspace));
  // Including a file that includes the root would make a circle.
  const includesRoot = files.get(tab)?.text.includes(`${nameOf(root)}"`);
  return (
    <div class="callout banner tone-warning" role="status">
      {isPatch(tab) ? (
        <span>
          <code>{nameOf(tab)}</code> is a patch, so it is not evaluated. The Diff view applies one.
        </span>
      ) : (
        <span>
          <code>{nameOf(root)}</code> does not include <code>{nameOf(tab)}</code>, so this file is
          neither evaluated nor checked.
        </span>
      )}
      {canBeRoot(tab) && !includesRoot && files.has(root) && (
        <button type="button" class="button" onClick={include}>
          Include it
        </button>
      )}
      {canBeRoot(tab) && (
        <button type="button" class="button" onClick={commandsOf(playground).makeRoot.run}>
          Evaluate it instead
        </button>
      )}
    </div>
  );
}
