// Opens what the fragment of the page's address names. See docs/reference/formats.md.
import { Unreadable } from '../../workspace/document';
import { openExample } from '../../workspace/example';
import { readLink } from '../../workspace/link';
import { FOLDER_KEY, servedFolder } from '../../workspace/origins/folder';
import { parsePull, parseReference } from '../../workspace/origins/reference';
import { asTrouble } from '../../workspace/origins/trouble';
import { canBeRoot } from '../../workspace/paths';
import { setPreference } from '../../workspace/storage';
import type { Playground } from '../playground';
import { remedyFor } from '../remedies';
import { failure, openFolder, openReference, openWhole } from './open';
import { openPull } from './pull';

async function openServed(playground: Playground, key: string | null): Promise<void> {
  if (key) setPreference(FOLDER_KEY, key);
  const folder = await servedFolder();
  const sources = playground.sources.value;
  await sources.restored;
  playground.forgetAddress();
  const isOpen = sources.savedFolder.value?.served && playground.workspace.folder === folder.name;
  if (isOpen) sources.connect(folder);
  else await openFolder(playground, folder);
}

async function open(playground: Playground, address: string): Promise<void> {
  const fields = new URLSearchParams(address.slice(1));
  const [github, id, view] = ['github', 'example', 'view'].map(
    (key) => fields.get(key) ?? undefined,
  );
  const pull = parsePull(github ?? '');
  const isWanted = playground.beginOpening();
  const linked = await readLink(address);
  if (!isWanted()) return;
  if (linked) {
    openWhole(playground, { ...linked, view: view ?? linked.view, example: address });
    const line = Number(fields.get('line'));
    if (Number.isInteger(line) && line > 0) playground.showLine(linked.tab, line);
  } else if (pull) {
    await openPull(playground, pull, view).catch((error: unknown) => {
      const { message, remedy } = asTrouble(error);
      const action = remedyFor(playground, remedy, () => openAddress(playground));
      playground.notice.value = { text: message, action };
    });
  } else if (github !== undefined) {
    const reference = parseReference(github);
    if (!reference?.path) throw new Unreadable('does not name a file as owner/repo@ref:path');
    if (!canBeRoot(reference.path)) throw new Unreadable('does not name a TableGen file');
    openReference(playground, reference, view ?? 'records', address);
  } else if (id !== undefined) {
    const { examples } = await import('../../workspace/examples');
    const example = examples.find((it) => it.id === id);
    if (!example) throw new Unreadable('names an example that this release does not have');
    if (isWanted()) playground.open({ ...openExample(example), view: view ?? example.view });
  } else if (fields.has('folder')) {
    await openServed(playground, fields.get('folder'));
  } else if (view !== undefined) {
    playground.keeper.showView(view);
    playground.forgetAddress();
  } else {
    throw new Unreadable('is damaged, or was made by a newer release of tdlab');
  }
}

export async function openAddress(playground: Playground): Promise<void> {
  const address = location.hash;
  await open(playground, address).catch((error: unknown) => {
    const name = address.startsWith('#folder') ? 'The folder' : 'This link';
    playground.notice.value = { text: `${failure(name, error)} Nothing of yours has changed.` };
  });
}
