// A stand-in on loopback for GitHub's raw host and its API, and a small checkout of our own for it to serve.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { Api } from './github-api.js';
import { test as base, expect, visit } from './fixtures.js';

export const TOY = 'llvm/lib/Target/Toy';

export const VERSION = 'cmake/Modules/LLVMVersion.cmake';

/** Laid out as llvm-project is. */
export const CHECKOUT = {
  [VERSION]: 'set(LLVM_VERSION_MAJOR 22)\n',
  'llvm/include/llvm/Target/Target.td':
    'include "llvm/IR/Core.td"\nclass Inst : Sized;\ndef Nop : Inst;\n',
  'llvm/include/llvm/IR/Core.td': 'class Sized { int Size = 4; }\n',
  [`${TOY}/Toy.td`]:
    'include "llvm/Target/Target.td"\ninclude "ToyRegs.td"\ninclude "ToyInstrInfo.td"\ndef Toy;\n',
  [`${TOY}/ToyRegs.td`]: 'def R0;\n',
  [`${TOY}/ToyInstrInfo.td`]: 'def Add : Inst;\n#ifdef WIDE\ndef Mul : Inst;\n#endif\n',
  'llvm/lib/Target/Other/Other.td': 'include "llvm/Target/Target.td"\ninclude "OtherOps.td"\n',
  'llvm/lib/Target/Other/OtherOps.td': 'def Jump : Inst;\n',
};

export function writeFiles(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

class Mock {
  /** For each `owner/repo/ref`, its files by path, or a folder of the disk. */
  repositories = { 'acme/llvm/v1': CHECKOUT };
  /** The path of each request, without its repository. */
  asked = [];
  /** Anything but a GET without cookies, which the real host would refuse or should not see. */
  improper = [];
  /** May answer in place of the mock, by returning a status. */
  interfere = () => undefined;
  api = new Api(this.repositories);

  answer(request, response) {
    if (request.method !== 'GET' || request.headers.cookie || request.headers.referer) {
      this.improper.push(`${request.method} ${request.url}`);
    }
    const parts = decodeURIComponent(request.url).split('/').slice(1);
    // A ref may have slashes.
    const whole = parts.join('/');
    const name = Object.keys(this.repositories).find((it) => whole.startsWith(`${it}/`));
    const files = this.repositories[name];
    const path = parts.slice(name?.split('/').length ?? 3).join('/');
    this.asked.push(path);
    const onDisk = typeof files === 'string' && existsSync(join(files, path));
    const body = onDisk ? readFileSync(join(files, path)) : files?.[path];
    const status = this.interfere(path) ?? (body === undefined ? 404 : 200);
    response.writeHead(status, { 'access-control-allow-origin': '*' });
    response.end(status === 200 ? body : `${status}`);
  }

  /** Makes this the host of a browser profile, as its user would in the settings. */
  serve(context) {
    return context.addInitScript(
      ([base, api]) => {
        if (location.protocol !== 'http:') return;
        localStorage['tdlab.github.base'] ??= base;
        localStorage['tdlab.github.api'] ??= api;
      },
      [this.base, this.api.base],
    );
  }
}

export async function startMock() {
  const mock = new Mock();
  const server = createServer((request, response) => mock.answer(request, response));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  mock.host = `127.0.0.1:${server.address().port}`;
  mock.base = `http://${mock.host}/`;
  const api = createServer((request, response) => mock.api.answer(request, response));
  await new Promise((resolve) => api.listen(0, '127.0.0.1', resolve));
  mock.api.base = `http://127.0.0.1:${api.address().port}/`;
  mock.close = () => [server, api].forEach((it) => it.close().closeAllConnections());
  return mock;
}

/** In these tests every page has the mock as its host before it loads. */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from its pattern.
  mock: async ({}, use) => {
    const mock = await startMock();
    await use(mock);
    mock.close();
    expect(mock.improper).toEqual([]);
  },
  context: async ({ context, mock }, use) => {
    await mock.serve(context);
    await use(context);
  },
  /** Opens an address in a profile that has never seen the site. */
  stranger: async ({ browser, mock }, use) => {
    const context = await browser.newContext({ serviceWorkers: 'block' });
    await mock.serve(context);
    await use(async (address) => visit(await context.newPage(), address));
    await context.close();
  },
});
