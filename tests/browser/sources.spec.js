// Getting sources in: folders, zips and repositories, and fragments that find their root.
import { join } from 'node:path';
import { CORPUS, expect, needs, PACKED_LLVM } from './fixtures.js';
import { CHECKOUT, test, TOY, writeFiles } from './repository.js';

const FRAGMENT = `${TOY}/ToyInstrInfo.td`;
/** Enough further files that a folder is not read whole. */
const FILLER = Object.fromEntries(Array.from({ length: 110 }, (_, n) => [`more/f${n}.td`, '']));
const treeItem = (page, name) => page.getByRole('treeitem', { name });

test('a checkout is read on demand, and a fragment of it finds its root', async ({
  playground,
  page,
}, info) => {
  const folder = writeFiles(info.outputPath('checkout'), { ...CHECKOUT, ...FILLER, 'a.cpp': '' });
  await page.evaluate(() => {
    const { arrayBuffer } = File.prototype;
    window.read = [];
    File.prototype.arrayBuffer = function () {
      window.read.push(this.name);
      return arrayBuffer.call(this);
    };
  });
  await playground.openFolder(folder, 'ToyInstrInfo.td');
  await expect(playground.names).toHaveText(['Add']);
  await expect(treeItem(page, 'Toy.td')).toContainText('root');
  const read = await page.evaluate(() => window.read.sort());
  const included = ['Core.td', 'Target.td', 'Toy.td', 'ToyInstrInfo.td', 'ToyRegs.td'];
  expect(read).toEqual([...included, 'LLVMVersion.cmake'].sort());

  await playground.button('Settings').click();
  await expect(page.getByLabel('Include folders')).toHaveValue('llvm/include');
  await page.getByLabel('Macros').fill('WIDE=1');
  await playground.button('Apply').click();
  await expect(page.getByRole('alert')).toContainText('WIDE=1 is not a macro');
  await page.getByLabel('Macros').fill('-DWIDE');
  await playground.button('Apply').click();
  await expect(playground.names).toHaveText(['Add', 'Mul']);

  await test.step('a header is edited, and reverted', async () => {
    await page.keyboard.press('ControlOrMeta+p');
    await playground.pick('Core.td');
    await expect(playground.fileTab('Core.td')).toBeVisible();
    await playground.replace('4', '2');
    await expect(playground.record('Add')).toContainText('Size = 2');
    await expect(playground.fileTab('Core.td')).toContainText('edited');
    await playground.button('Share').click();
    const patch = String(await playground.download(playground.button('Export a patch')));
    expect(patch).toContain('+++ b/llvm/include/llvm/IR/Core.td\n@@ -1,1 +1,1 @@\n-class Sized');
    await playground.button('Close').click();
    await playground.button('Revert file').click();
    await expect(playground.record('Add')).toContainText('Size = 4');
  });

  await test.step('text is found in any file that has been read', async () => {
    await page.keyboard.press('ControlOrMeta+Shift+f');
    await page.getByRole('searchbox', { name: 'Find in files' }).fill(': inst;');
    await expect(page.locator('.hit .place')).toHaveText([
      'ToyInstrInfo.td:1',
      'ToyInstrInfo.td:3',
      'Target.td:3',
    ]);
    await page.locator('.hit').last().click();
    await expect(playground.source.locator('.cm-activeLine')).toContainText('def Nop');
  });

  await test.step('after a reload, what was read is there and the rest is asked for', async () => {
    await playground.saved();
    await page.reload();
    await expect(playground.record('Mul')).toContainText('Size = 4');
    await expect(playground.source.locator('.cm-activeLine')).toContainText('def Nop');
    await page.keyboard.press('ControlOrMeta+p');
    await playground.pick('OtherOps.td');
    await playground.button('Open it again').click();
    await page.locator('input[webkitdirectory]').setInputFiles(folder);
    await expect(playground.names).toHaveText(['Jump']);
  });
});

test('a folder that is edited in place is followed, saved to, and never overwritten unasked', async ({
  playground,
  page,
}) => {
  // The browser's private file system gives the same handles as its picker, which no test can drive.
  const disk = (name, text) =>
    page.evaluate(
      async ([name, text]) => {
        const folder = await (
          await navigator.storage.getDirectory()
        ).getDirectoryHandle('toy', { create: true });
        window.showDirectoryPicker = async () => folder;
        const file = await folder.getFileHandle(name, { create: true });
        if (text === undefined) return (await file.getFile()).text();
        const stream = await file.createWritable();
        await stream.write(text);
        await stream.close();
        dispatchEvent(new Event('focus'));
      },
      [name, text],
    );
  await disk('top.td', 'include "part.td"\ndef Top;\n');
  await disk('part.td', 'def One;\n');
  await playground.button('Open').click();
  await page.getByRole('button', { name: 'edited in place' }).click();
  await expect(playground.names).toHaveText(['One', 'Top']);
  await disk('part.td', 'def Two;\n');
  await expect(playground.names).toHaveText(['Two', 'Top']);

  await playground.append('include "late.td"\n');
  await disk('late.td', 'def Late;\n');
  await expect(playground.names).toHaveText(['Two', 'Top', 'Late']);

  await playground.replace('Top', 'Mine');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByRole('alert')).toContainText('Saved top.td to toy');
  expect(await disk('top.td')).toContain('Mine');
  await playground.append('def Here;');
  await disk('top.td', 'def There;\n');
  await playground.button('Save to folder').click();
  await expect(page.getByRole('alert')).toContainText('changed on the disk too: top.td');
  expect(await disk('top.td')).toBe('def There;\n');
  await playground.button('Overwrite').click();
  await expect(page.getByRole('alert')).toContainText('Saved top.td to toy');
  expect(await disk('top.td')).toContain('Here');
});

test('a file on GitHub brings its root and includes, once, and survives every failure', async ({
  playground,
  page,
  mock,
  context,
}) => {
  const dialog = page.getByRole('dialog');
  await playground.fetch('acme/llvm@v1:gone.td');
  await expect(dialog).toContainText('There is no gone.td in acme/llvm@v1');
  await context.setOffline(true);
  await playground.button('Try again').click();
  await expect(dialog).toContainText('You are offline');
  await context.setOffline(false);
  await playground.button('Close').click();

  mock.asked.length = 0;
  mock.interfere = (path) => (path.endsWith('Core.td') ? 429 : undefined);
  await playground.fetch(`https://github.com/acme/llvm/blob/v1/${FRAGMENT}#L3`);
  await expect(page.getByRole('alert')).toContainText(`${mock.host} is limiting requests`);
  await expect(playground.source.locator('.cm-activeLine')).toContainText('def Mul');
  mock.interfere = (path) => (path.endsWith('Core.td') ? 500 : undefined);
  await playground.button('Try again').click();
  await expect(page.getByRole('alert')).toContainText('answered 500');
  mock.interfere = () => undefined;
  await playground.button('Try again').click();
  await expect(playground.names).toHaveText(['Add']);
  const files = Object.keys(CHECKOUT).filter((path) => !path.includes('Other'));
  const retried = Array(2).fill('llvm/include/llvm/IR/Core.td');
  expect(mock.asked.toSorted()).toEqual([...files, ...retried].sort());

  mock.asked.length = 0;
  await page.reload();
  await expect(playground.names).toHaveText(['Add']);
  expect(mock.asked).toEqual([]);

  await playground.append('include "Lost.td"');
  await expect(playground.problems).toContainText(['cannot find Lost.td']);
});

test('the gallery opens a target at its pinned release', async ({ playground, mock }) => {
  mock.repositories['llvm/llvm-project/llvmorg-21.1.0'] = {
    'llvm/lib/Target/PowerPC/PPC.td': 'def Power;',
  };
  await playground.button('Gallery').click();
  await playground.button('PowerPC').click();
  await expect(playground.names).toHaveText(['Power']);
});

test('headers come from a ref of llvm-project when one is set', async ({
  playground,
  page,
  mock,
}) => {
  mock.repositories['llvm/llvm-project/old'] = CHECKOUT;
  await playground.button('Settings').click();
  await page.getByLabel('Headers').fill('old');
  await playground.button('Apply').click();
  await playground.setText('include "llvm/Target/Target.td"\ndef Mine : Inst;');
  expect(mock.asked).toEqual([]);
  await playground.button(`Fetch from ${mock.host}`).click();
  await expect(playground.record('Mine')).toContainText('Size = 4');
});

test('headers that are not packed are offered from GitHub', async ({ playground, page, mock }) => {
  mock.repositories['llvm/llvm-project/llvmorg-22.1.8'] = CHECKOUT;
  // The site as it is built where there is no LLVM: its table of packs is empty.
  await page.route('**/*.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: (await response.text()).replace(/\bllvm:(?=[^,]*\.pack)/, 'none:'),
    });
  });
  await page.reload();
  await playground.setText('include "llvm/Target/Target.td"\ndef Toy : Inst;');
  await expect(page.getByRole('alert')).toContainText('which this site does not carry');
  expect(mock.asked).toEqual([]);
  await playground.button(`Fetch headers from ${mock.host}`).click();
  await expect(playground.names).toHaveText(['Toy']);
});

test('a lone fragment is offered its context, and is left as it is', async ({ playground }) => {
  needs(PACKED_LLVM);
  const nodes = 'def ToyNop : SDNode<"ToyISD::NOP", SDTNone>;\n';
  await playground.openFiles({ 'nodes.td': nodes });
  await playground.button('Evaluate after Target.td').click();
  await expect(playground.record('ToyNop')).toContainText('ToyISD::NOP');
  expect(String(await playground.download())).toBe(nodes);
});

test('an exported zip opens again with its settings; a damaged one is refused', async ({
  playground,
  page,
  stranger,
}) => {
  await playground.fetch(`acme/llvm@v1:${FRAGMENT}`);
  await expect(playground.names).toHaveText(['Add']);
  await playground.append('def Sub; // Größe');
  const buffer = await playground.download(playground.button('Export all files'));

  const other = await stranger();
  const open = (buffer) =>
    other.page
      .locator('#file-picker')
      .setInputFiles({ name: 'toy.zip', mimeType: 'application/zip', buffer });
  await open(buffer.subarray(0, 200));
  await expect(other.page.getByRole('alert')).toContainText('toy.zip is damaged');
  const altered = (from, to) =>
    Buffer.from(buffer.toString('latin1').replaceAll(from, to), 'latin1');
  // The method follows the versions and the flags, in both of a file's headers.
  await open(altered(/(PK\x01\x02.{6}|PK\x03\x04.{4})./gs, '$1\x0c')); // eslint-disable-line no-control-regex
  await expect(other.page.getByRole('alert')).toContainText('toy.zip is compressed with bzip2');
  for (const name of ['../ab.json', '/dlab.json']) {
    await open(altered('tdlab.json', name));
    await expect(other.page.getByRole('alert')).toContainText(
      `holds ${name}, a path that is absolute`,
    );
  }
  await open(buffer);
  await expect(other.editor).toContainText('// Größe');
  await expect(other.names).toHaveText(['Add', 'Sub']);
  await expect(page.getByRole('alert')).toBeHidden();
});

test('BPF from a folder: a definition, an edit, its node, and the same through a link', async ({
  playground,
  page,
  mock,
  stranger,
}) => {
  const tree = join(CORPUS, 'llvm-21');
  needs(tree);
  mock.repositories['llvm/llvm-project/llvmorg-21.1.0'] = tree;
  const showsNode = async ({ results }, properties) => {
    await results.getByRole('searchbox').fill('BPFcall');
    await expect(results.getByRole('listitem').filter({ hasText: 'BPFISD::CALL' })).toContainText(
      properties,
    );
  };
  await playground.openFolder(tree, 'BPFInstrInfo.td');
  await expect(playground.record('SDT_BPFCallSeqStart')).toContainText('BPFInstrInfo.td:18');
  await expect(playground.source.locator('.problem-error')).toHaveCount(0);

  await playground.find('SDNode<"BPFISD::CALL"');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('F12');
  await expect(playground.fileTab('TargetSelectionDAG.td')).toHaveAttribute(
    'aria-selected',
    'true',
  );
  await expect(playground.source.locator('.cm-activeLine')).toContainText('class SDNode<');

  await playground.fileTab('BPFInstrInfo.td').click();
  await playground.results.getByRole('searchbox').fill('name:BPFcall');
  await expect(playground.record('BPFcall')).toContainText('SDNPOutGlue');
  await playground.showView('SDNodes');
  await showsNode(playground, 'OutGlue');
  await playground.replace('SDNPOptInGlue, SDNPOutGlue', 'SDNPOptInGlue');
  await showsNode(playground, 'OptInGlueVariadic');
  await playground.showView('Records');
  await expect(playground.record('BPFcall')).toContainText(
    '[SDNPHasChain, SDNPOptInGlue, SDNPVariadic]',
  );
  await playground.showView('SDNodes');

  await playground.button('Share').click();
  await page
    .getByRole('textbox', { name: 'Repository and ref' })
    .fill('llvm/llvm-project@llvmorg-21.1.0');
  // However slow the packing, the longer link must not stand beside the words about the shorter.
  await page.evaluate(() => {
    const { arrayBuffer } = Response.prototype;
    Response.prototype.arrayBuffer = async function () {
      if (!this.url) await new Promise((resolve) => setTimeout(resolve, 500));
      return arrayBuffer.call(this);
    };
  });
  await playground.button('Compare').click();
  await expect(page.getByRole('dialog')).toContainText('It holds 1 edited file');
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();

  mock.asked.length = 0;
  const other = await stranger(link);
  expect(mock.asked).toEqual([]);
  await other.button(`Fetch from ${mock.host}`).click();
  await showsNode(other, 'OptInGlueVariadic');
  await other.showView('Records');
  await expect(other.record('BPFcall')).toContainText(
    '[SDNPHasChain, SDNPOptInGlue, SDNPVariadic]',
  );
});
