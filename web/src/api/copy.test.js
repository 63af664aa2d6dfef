// What a copy of the site replaces and refuses, in folders that the test makes.
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { copySite } from './copy';

const home = fs.mkdtempSync(join(tmpdir(), 'tdlab-copy-'));
afterAll(() => fs.rmSync(home, { recursive: true }));

function write(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
    fs.writeFileSync(join(folder, path), text);
  }
  return folder;
}
const folderOf = (files) => write(fs.mkdtempSync(join(home, 'folder-')), files);

function contentOf(folder) {
  const paths = fs.readdirSync(folder, { recursive: true });
  const files = paths.filter((path) => fs.lstatSync(join(folder, path)).isFile());
  return Object.fromEntries(
    files.map((path) => [path, fs.readFileSync(join(folder, path), 'utf8')]),
  );
}

const version = (number) => ({
  'index.html': `page ${number}\n`,
  'embed.js': `loader ${number}\n`,
  'icon.svg': `icon ${number}\n`,
  'tour/index.html': `tour ${number}\n`,
  [`assets/main-${number}.js`]: 'script\n',
});
const [first, second] = [folderOf(version(1)), folderOf(version(2))];

/** Parts of what release 0.1.0 wrote. */
const RELEASED = {
  'index.html': '<head>\n    <title>tdlab: a TableGen playground</title>',
  'embed.js': 'import(r?new URL(`./embed/live-C1x0aBcD.js`,r).href',
  'tour/index.html': '<head>\n    <title>A tour of TableGen</title>',
};

async function expectRefusal(folder, path) {
  const before = contentOf(folder);
  await expect(copySite(second, folder)).rejects.toThrow(new RegExp(`:\n  ${path}$`));
  expect(contentOf(folder)).toEqual(before);
}

test('it replaces its own copy, also with other line ends, and leaves other files', async () => {
  const folder = join(folderOf({}), 'static/tdlab');
  await copySite(first, folder);
  write(folder, { 'assets/mine.css': 'mine', 'embed.js': 'loader 1\r\n' });
  await copySite(second, folder);
  await copySite(second, folder);
  expect(contentOf(folder)).toMatchObject({ ...version(2), 'assets/mine.css': 'mine' });
});

test('it replaces a copy made by release 0.1.0, but not a file that was put there since', async () => {
  const folder = folderOf(RELEASED);
  await copySite(second, folder);
  expect(contentOf(folder)).toMatchObject(version(2));
  await expectRefusal(folderOf({ ...RELEASED, 'index.html': '<title>Mine</title>' }), 'index.html');
});

test.each(['index.html', 'embed.js', 'icon.svg', 'tour/index.html', 'tdlab-copy.json'])(
  'it writes nothing if the user has a %s, or has edited the copy’s',
  async (path) => {
    await expectRefusal(folderOf({ [path]: 'mine' }), path);
    const folder = folderOf({});
    await copySite(first, folder);
    await expectRefusal(write(folder, { [path]: 'edited' }), path);
  },
);

test('it writes through no link, and over no file that has a folder’s name', async () => {
  const [folder, elsewhere] = [folderOf({}), folderOf({})];
  fs.symlinkSync(join(elsewhere, 'logo.svg'), join(folder, 'icon.svg'));
  await expectRefusal(folder, 'icon.svg');
  expect(contentOf(elsewhere)).toEqual({});
  await expectRefusal(folderOf({ tour: 'mine' }), 'tour/index.html');
  await expect(copySite(first, join(second, 'embed.js'))).rejects.toThrow('is not a folder');
});
