// What the server gives and refuses, on a folder that the test makes.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync } from 'node:fs';
import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { tagOf } from './save';
import { serve } from './server';

const home = realpathSync(mkdtempSync(join(tmpdir(), 'tdlab-serve-')));
for (const path of [
  'site/index.html',
  'site/tour/index.html',
  'toy/a.td',
  'toy/sub dir/é#.td',
  'toy/notes.txt',
  'toy/cmake/Modules/LLVMVersion.cmake',
  'toy/cmake/Modules/Other.cmake',
  'toy/.git/b.td',
  'toy/.draft.td',
  'toy/sub dir/.old/d.td',
  'toy-other/c.td',
  'outside.td',
]) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), path);
}
const links = {
  'in.td': 'a.td',
  'out.td': '../outside.td',
  'notes.td': 'notes.txt',
  up: '..',
  'near.td': '../toy-other/c.td',
  'loop.td': 'loop.td',
  'draft.td': '.draft.td',
  'chain.td': 'draft.td',
  'old.td': 'sub dir/.old/d.td',
  git: '.git',
  'dangling.td': '../made.td',
};
for (const [name, target] of Object.entries(links)) symlinkSync(target, join(home, 'toy', name));

const server = await serve({ site: join(home, 'site'), sources: join(home, 'toy') }, 0);
const writer = await serve({ site: join(home, 'site'), sources: join(home, 'toy'), key: 'k' }, 0);
afterAll(() => {
  writer.close();
  server.close();
  rmSync(home, { recursive: true });
});

/** Sends the path as it is written, which `fetch` would not. */
function get(path, options, body) {
  return new Promise((resolve, reject) => {
    const answer = async (response) =>
      resolve({
        status: response.statusCode,
        headers: response.headers,
        body: await text(response),
      });
    request({ host: '127.0.0.1', port: server.address().port, path, ...options }, answer)
      .on('error', reject)
      .end(body);
  });
}

test('it listens on loopback, and lists and gives the .td files', async () => {
  expect(server.address().address).toBe('127.0.0.1');
  const { name, files } = JSON.parse((await get('/folder.json')).body);
  expect([name, ...files.map(({ path }) => path)]).toEqual([
    'toy',
    'a.td',
    'in.td',
    'sub dir/é#.td',
  ]);
  const file = await get('/folder/sub%20dir/%C3%A9%23.td');
  expect(file.body).toBe('toy/sub dir/é#.td');
  expect(file.headers).not.toHaveProperty('access-control-allow-origin');
  expect((await get('/?x')).body).toBe('site/index.html');
  expect((await get('/tour')).headers.location).toBe('/tour/');
});

test.each([
  '/folder/../outside.td',
  '/folder/%2e%2e/outside.td',
  '/folder/..%2foutside.td',
  '/folder/..%5coutside.td',
  `/folder/${encodeURIComponent(join(home, 'outside.td'))}`,
  `/folder/${join(home, 'outside.td')}`,
  '/../outside.td',
  '/folder/up/outside.td',
  '/folder/a.td%00.td',
  '/folder/.git/b.td',
  ...['.draft.td', 'draft.td', 'chain.td', 'old.td', 'git/b.td'].map((name) => `/folder/${name}`),
  ...['out.td', 'near.td', 'notes.td', 'notes.txt', 'loop.td', ''].map((name) => `/folder/${name}`),
])('%s is not found', async (path) => expect((await get(path)).status).toBe(404));

test('it refuses writing, other names for the host, and malformed addresses', async () => {
  expect((await get('/folder/a.td', { method: 'PUT' })).status).toBe(405);
  expect((await get('/folder/a.td', { headers: { host: 'elsewhere.invalid' } })).status).toBe(403);
  expect((await get('/folder/%E0.td')).status).toBe(400);
});

const { port } = writer.address();
const OWN_PAGE = { origin: `http://127.0.0.1:${port}`, authorization: 'Bearer k' };
const NEW = { ...OWN_PAGE, 'if-none-match': '*' };
const put = async (path, headers, body = 'def Saved;') =>
  (await get(`/folder/${path}`, { port, method: 'PUT', headers }, body)).status;
const onDisk = (path) => readFileSync(join(home, path), 'utf8');

test('with a key it saves, but never over a file that has changed', async () => {
  const changes = async () => (await get('/folder.changes', { port })).body;
  expect(await put('new/b.td', NEW, 'def First;')).toBe(204);
  expect(await put('new/b.td', NEW)).toBe(412);
  const read = { ...OWN_PAGE, 'if-match': (await get('/folder/new/b.td', { port })).headers.etag };
  const before = await changes();
  expect(await changes()).toBe(before);
  writeFileSync(join(home, 'toy/new/b.td'), 'def Newer;  ');
  expect(await changes()).not.toBe(before);
  expect([await put('new/b.td', read), await put('new/b.td', OWN_PAGE)]).toEqual([412, 428]);
  expect(onDisk('toy/new/b.td')).toBe('def Newer;  ');

  read['if-match'] = (await get('/folder/new/b.td', { port })).headers.etag;
  expect(await put('new/b.td', read)).toBe(204);
  expect(onDisk('toy/new/b.td')).toBe('def Saved;');
});

test('it saves only for its own page', async () => {
  const { origin, authorization, ...neither } = NEW;
  for (const headers of [
    { ...NEW, origin: 'http://127.0.0.1:1' },
    { ...NEW, authorization: 'Bearer other' },
    { ...neither, origin },
    { ...neither, authorization },
  ]) {
    expect(await put('stranger.td', headers)).toBe(403);
  }
  expect(existsSync(join(home, 'toy/stranger.td'))).toBe(false);
});

test('it saves only .td files inside the folder', async () => {
  for (const path of ['x.txt', '../made.td', 'up/made.td', 'up/more/x.td', 'git/x.td', '.x.td']) {
    expect([path, await put(path, NEW)]).toEqual([path, 403]);
  }
  expect(await put('dangling.td', NEW)).toBe(412);
  const outside = { ...OWN_PAGE, 'if-match': tagOf(Buffer.from('outside.td')) };
  expect(await put('out.td', outside)).toBe(412);
  expect(onDisk('outside.td')).toBe('outside.td');
  expect(['made.td', 'more'].some((name) => existsSync(join(home, name)))).toBe(false);
});

test("of a checkout's other files, only the one with LLVM's version is served", async () => {
  expect((await get('/folder/cmake/Modules/LLVMVersion.cmake')).status).toBe(200);
  expect((await get('/folder/cmake/Modules/Other.cmake')).status).toBe(404);
});
