// Takes the workspace's files out of the browser.
import { download } from '../../components/export-buttons';
import type { Workspace } from '../../workspace/workspace';
import type { Playground } from '../playground';

function fileName({ title }: Workspace): string {
  const words = title.replace(/\.td\b/, '').match(/[\p{L}\p{N}_]+/gu);
  return words?.join('-') ?? 'tdlab';
}

export async function exportZip({ workspace }: Playground): Promise<void> {
  const { writeZip } = await import('../../workspace/origins/zip');
  download(`${fileName(workspace)}.zip`, await writeZip(workspace));
}

export async function exportPatch(playground: Playground): Promise<void> {
  const { writePatch } = await import('../../workspace/patch');
  const { workspace, reader } = playground.sources.value;
  const present = [...workspace.files].map(([path, file]) => ({
    path,
    before: file.original,
    after: file.text,
  }));
  const removed = workspace.removed.map(async (path) => ({
    path,
    before: (await reader.read(path))?.text,
    after: undefined,
  }));
  download(
    `${fileName(workspace)}.patch`,
    writePatch([...present, ...(await Promise.all(removed))]),
  );
}
