// "Open in playground": a true link, so that it can be copied or opened in any way.
import { useEffect, useState } from 'preact/hooks';
import { linkFragment } from '../workspace/link';
import type { Workspace } from '../workspace/workspace';

export function OpenLink({ playground, workspace }: { playground: string; workspace: Workspace }) {
  const [href, setHref] = useState<string>();
  useEffect(() => {
    let isCurrent = true;
    const pack = async () => {
      const address = new URL(await linkFragment(workspace), new URL(playground, document.baseURI));
      return /^https?:$/.test(address.protocol) ? address.href : undefined;
    };
    void pack()
      .catch(() => undefined)
      .then((address) => isCurrent && setHref(address));
    return () => void (isCurrent = false);
  }, [playground, workspace]);
  return (
    <a class="action" href={href} target="_blank" rel="noopener" aria-disabled={!href}>
      Open in playground
    </a>
  );
}
