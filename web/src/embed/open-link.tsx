// "Open in playground": a true link, so that it can be copied or opened in any way.
import { useAwaited } from '../components/awaited';
import { linkFragment } from '../workspace/link';
import type { Workspace } from '../workspace/workspace';

export function OpenLink({ playground, workspace }: { playground: string; workspace: Workspace }) {
  const href = useAwaited(async () => {
    try {
      const address = new URL(await linkFragment(workspace), new URL(playground, document.baseURI));
      return /^https?:$/.test(address.protocol) ? address.href : undefined;
    } catch {
      return undefined;
    }
  }, [playground, workspace]);
  return (
    <a class="action" href={href} target="_blank" rel="noopener" aria-disabled={!href}>
      Open in playground
    </a>
  );
}
