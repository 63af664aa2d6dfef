// Serves the playground, and a folder's `.td` files beside it, to this machine alone.
import { createReadStream } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { basename, extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileWithin, listSources, sourceWithin } from './folder';

const TEXT = 'text/plain; charset=utf-8';
const TYPES = new Map([
  ['.css', 'text/css'],
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript'],
  ['.json', 'application/json'],
  ['.md', TEXT],
  ['.png', 'image/png'],
  ['.svg', 'image/svg+xml'],
  ['.txt', TEXT],
  ['.wasm', 'application/wasm'],
  ['.webmanifest', 'application/manifest+json'],
  ['.woff2', 'font/woff2'],
]);

/** Both are real paths. */
export interface Folders {
  site: string;
  sources?: string;
}

function refuse(response: ServerResponse, status: number, reason: string): ServerResponse {
  return response.writeHead(status, { 'Content-Type': TEXT }).end(`${reason}\n`);
}

async function answer({ site, sources }: Folders, request: IncomingMessage, out: ServerResponse) {
  out.setHeader('X-Content-Type-Options', 'nosniff').setHeader('Cache-Control', 'no-store');
  // A site whose name was pointed at this machine would otherwise count as the same origin.
  if (!/^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(request.headers.host ?? '')) {
    return refuse(out, 403, 'This server answers only to 127.0.0.1 and localhost.');
  }
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    return refuse(out.setHeader('Allow', 'GET, HEAD'), 405, 'This server is read-only.');
  }
  const [path = '/'] = (request.url ?? '/').split('?');
  if (sources !== undefined && path === '/folder.json') {
    const listing = { name: basename(sources), files: await listSources(sources) };
    return out.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(listing));
  }
  const parts = path.replace(/\/$/, '/index.html').split('/').slice(1).map(decodeURIComponent);
  const isSource = sources !== undefined && parts[0] === 'folder';
  const file = await (isSource ? sourceWithin(sources, parts.slice(1)) : fileWithin(site, parts));
  if (!file) {
    if (!(await fileWithin(site, [...parts, 'index.html']))) return refuse(out, 404, 'Not found.');
    return out.writeHead(301, { Location: `${path}/` }).end();
  }
  out.setHeader('Content-Type', TYPES.get(extname(file.path)) ?? 'application/octet-stream');
  if (isSource) out.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
  // A documentation site that is being written on another port may load the element from here.
  else out.setHeader('Access-Control-Allow-Origin', '*');
  await pipeline(createReadStream(file.path), out);
  return out;
}

export function serve(folders: Folders, port: number): Promise<Server> {
  const server = createServer((request, response) => {
    answer(folders, request, response).catch((error: unknown) => {
      if (response.headersSent || response.destroyed) response.destroy();
      else if (error instanceof URIError) refuse(response, 400, 'The address is malformed.');
      else refuse(response, 500, 'The file cannot be read.');
    });
  });
  return new Promise((resolve, reject) => {
    server.once('error', reject).listen(port, '127.0.0.1', () => resolve(server));
  });
}
