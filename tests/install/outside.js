// Gives each test an empty folder outside the checkout, and ways to work in it.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { test as blocks } from '../browser/blocks.js';
import { ROOT } from '../optional.js';

export { Block, expect } from '../browser/blocks.js';

export const MANIFEST = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
export const TARBALL = join(ROOT, `dist/tdlab-${MANIFEST.version}.tgz`);

class Outside {
  root = mkdtempSync(join(tmpdir(), 'tdlab-install-'));
  children = [];

  path(...parts) {
    return join(this.root, ...parts);
  }

  write(files) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(this.path(path)), { recursive: true });
      writeFileSync(this.path(path), text);
    }
  }

  /** Gives what a program prints, and throws if it fails. */
  run([program, ...flags], { cwd = this.root, env } = {}) {
    const options = { cwd, env: { ...process.env, ...env }, encoding: 'utf8', stdio: 'pipe' };
    return execFileSync(program, flags, options);
  }

  install(packages, env) {
    this.write({ 'package.json': '{ "private": true, "type": "module" }' });
    this.run(['npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...packages], {
      env,
    });
  }

  /** Starts an installed program, and gives the address that it prints. */
  async start(program, ...flags) {
    const env = { ...process.env, NO_COLOR: '1' };
    const child = spawn(this.path('node_modules/.bin', program), flags, { cwd: this.root, env });
    this.children.push(child);
    for await (const line of createInterface(child.stdout)) {
      const [address] = /http:\S+/.exec(line) ?? [];
      if (address) return address;
    }
    throw new Error(`${program} printed no address`);
  }

  /** A git URL of the checkout as it stands, with what is not yet committed. */
  repository() {
    const cwd = this.path('repository');
    const listing = ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'];
    for (const path of this.run(listing, { cwd: ROOT }).split('\0').filter(Boolean)) {
      if (!lstatSync(join(ROOT, path), { throwIfNoEntry: false })) continue;
      cpSync(join(ROOT, path), join(cwd, path), { verbatimSymlinks: true });
    }
    const git = [
      'git',
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.invalid',
      '-c',
      'commit.gpgSign=false',
    ];
    for (const words of ['init -q', 'add -A', 'commit -q --no-verify -m test']) {
      this.run([...git, ...words.split(' ')], { cwd });
    }
    return pathToFileURL(cwd).href;
  }

  async close() {
    for (const child of this.children) if (child.kill()) await once(child, 'exit');
    rmSync(this.root, { recursive: true, force: true });
  }
}

export const test = blocks.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  outside: async ({}, use) => {
    const outside = new Outside();
    await use(outside);
    await outside.close();
  },
});
