// A plain file server on loopback, as a documentation host is. It knows no type for Wasm.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** Serves `files`, then `folder`, under a sub-path. `requests` lists the paths that were asked for. */
export async function fileServer({ folder, files = {}, headers = {} }) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    const path = /^\/docs\/v1\/(.*)/.exec(pathname.replace(/\/$/, '/index.html'))?.[1];
    requests.push(path);
    const body =
      files[path] ?? (folder && path && (await readFile(join(folder, path)).catch(() => {})));
    const type = TYPES[extname(path ?? '')] ?? 'application/octet-stream';
    response.writeHead(body ? 200 : 404, { 'Content-Type': type, ...headers }).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const close = () => server.close().closeAllConnections();
  return { origin, url: `${origin}/docs/v1/`, requests, close };
}
