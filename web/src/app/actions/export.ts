// Takes the workspace's files out of the browser.
import { counted } from '../../components/controls';
import { download } from '../../components/export-buttons';
import { asTrouble, Trouble } from '../../workspace/origins/trouble';
import { withEveryFile } from '../../workspace/sharing';
import type { Workspace } from '../../workspace/workspace';
import type { Playground } from '../playground';
import { remedyFor } from '../remedies';

function fileName({ title }: Workspace): string {
  const words = title.replace(/\.td\b/, '').match(/[\p{L}\p{N}_]+/gu);
  return words?.join('-') ?? 'tdlab';
}

/** Says what came of a file that could not be read, and offers to export `again` with it. */
function report(playground: Playground, outcome: string, error: unknown, again: () => unknown) {
  const { message, remedy } = asTrouble(error);
  playground.dialog.value = undefined;
  playground.notice.value = {
    text: `${outcome} ${message}`,
    action: remedyFor(playground, remedy, () => playground.attempt(again)),
  };
}

/** The user's work is in the zip even if the rest of the folder is out of reach. */
export async function exportZip(playground: Playground): Promise<void> {
  const { writeZip } = await import('../../workspace/origins/zip');
  const { workspace, failures } = await withEveryFile(playground.sources.value);
  download(`${fileName(workspace)}.zip`, await writeZip(workspace));
  if (failures.length === 0) return;
  const { size } = workspace.files;
  const outcome = `The zip has only ${size} of ${counted(size + failures.length, 'file')}.`;
  report(playground, outcome, failures[0], () => exportZip(playground));
}

export async function exportPatch(playground: Playground): Promise<void> {
  const { writePatch } = await import('../../workspace/patch');
  const { workspace, reader } = playground.sources.value;
  try {
    const patch = await writePatch(workspace, (path) => reader.read(path));
    download(`${fileName(workspace)}.patch`, patch);
  } catch (error) {
    if (!(error instanceof Trouble)) throw error;
    report(playground, 'No patch was made.', error, () => exportPatch(playground));
  }
}
