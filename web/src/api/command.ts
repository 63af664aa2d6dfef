#!/usr/bin/env node
// The npm package's `tdlab` command, which serves the playground or copies it for another server.
import { randomBytes } from 'node:crypto';
import { realpath, stat } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { version } from '../../../package.json';
import { copySite } from './copy';
import { listSources } from './folder';
import { serve, type Folders } from './server';

const FIRST_PORT = 4173;
const USAGE = `usage: tdlab serve [DIR] [--write] [--port N]
       tdlab copy DIR

  serve       serve the playground on 127.0.0.1, from port ${FIRST_PORT} on
  serve DIR   the same, with that folder's .td files open
  --write     let Ctrl-S in that page save them; otherwise they are never written
  copy DIR    copy the site, with embed.js, into a folder of your own site; it
              replaces only the files of an earlier copy

The command that evaluates and checks files is the Rust crate of the same name.`;

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

async function folderAt(path: string): Promise<string> {
  const found = await realpath(path).catch(() => undefined);
  if (found !== undefined && (await stat(found)).isDirectory()) return found;
  throw new Error(`\`${path}\` is not a folder`);
}

async function listen(folders: Folders, wanted: string | undefined): Promise<number> {
  if (wanted !== undefined && !(/^\d+$/.test(wanted) && Number(wanted) < 2 ** 16)) {
    throw new Error(`\`${wanted}\` is not a port`);
  }
  for (let port = Number(wanted ?? FIRST_PORT); ; port++) {
    try {
      return ((await serve(folders, port)).address() as AddressInfo).port;
    } catch (error) {
      if (codeOf(error) !== 'EADDRINUSE') throw error;
      if (wanted !== undefined) throw new Error(`port ${port} is in use`, { cause: error });
    }
  }
}

async function run(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      port: { type: 'string' },
      write: { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
      version: { type: 'boolean', short: 'V' },
    },
  });
  const [verb, folder, ...others] = positionals;
  if (values.version || values.help || verb === undefined) {
    console.log(values.version ? `tdlab ${version}` : USAGE);
    return;
  }
  const site = await folderAt(fileURLToPath(new URL(/* @vite-ignore */ 'site', import.meta.url)));

  if (verb === 'copy' && folder !== undefined && others.length === 0) {
    await copySite(site, folder);
    console.log(`The site is in ${folder}. Load embed.js from there.`);
  } else if (verb === 'serve' && others.length === 0) {
    const sources = folder === undefined ? undefined : await folderAt(folder);
    if (
      sources !== undefined &&
      !(await listSources(sources)).some(({ path }) => path.endsWith('.td'))
    ) {
      throw new Error(`there is no .td file in \`${folder ?? ''}\``);
    }
    if (values.write && sources === undefined) throw new Error('`--write` needs a folder');
    const key = values.write ? randomBytes(16).toString('hex') : undefined;
    const port = await listen({ site, sources, key }, values.port);
    const fragment = sources ? `#folder${key ? `=${key}` : ''}` : '';
    console.log(`The playground is at http://127.0.0.1:${port}/${fragment}`);
  } else {
    throw new Error(`cannot understand \`${positionals.join(' ')}\`\n\n${USAGE}`);
  }
}

run().catch((error: unknown) => {
  console.error(`tdlab: error: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
});
