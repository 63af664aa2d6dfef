// Drives the built site's worker directly, with no page around it.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../optional.js';

const ASSETS = join(ROOT, 'target/site/assets');

/** Runs in the page. Each call rejects if the worker traps. */
async function start(script) {
  const worker = new Worker(script, { type: 'module' });
  const send = (request) => worker.postMessage({ project: 1, ...request });
  const until = (...kinds) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => {
        if (data.kind === 'needs')
          send({ kind: 'supply', files: data.paths.map((path) => [path]) });
        if (data.kind === 'trap') reject(new Error(data.message));
        if (kinds.includes(data.kind) && !data.isUnchecked) resolve(data);
      };
    });
  await until('ready');
  return {
    /** Gives the summary and the effort. With a root, it is a new project. */
    load(changes, root, includeDirs = []) {
      if (root) send({ kind: 'close' });
      const settings = root && { root, includeDirs, macros: [], options: {}, language: '22' };
      send({ kind: 'load', settings, changes });
      return until('done');
    },
    /** Gives the answer, or undefined if the question is refused. */
    async ask(name, ...args) {
      send({ kind: 'query', id: 1, name, args });
      return (await until('answer', 'refusal')).value;
    },
  };
}

/** A handle to `{ load, ask }` in the page. */
export async function openWorker(page) {
  const script = readdirSync(ASSETS).find(
    (name) => /^worker-.*\.js$/.test(name) && readFileSync(join(ASSETS, name)).includes('accepted'),
  );
  // Any document of the site will do, and this one starts no worker of its own.
  await page.route('**/blank', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto(`${process.env.TDLAB_SITE}blank`);
  await page.unrouteAll();
  return page.evaluateHandle(start, `assets/${script}`);
}
