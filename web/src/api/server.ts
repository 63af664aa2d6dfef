// Serves the playground, and a folder's `.td` files beside it, to this machine alone.
import { timingSafeEqual } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { basename, dirname, extname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { Changes } from './changes';
import { fileWithin, listSources, servedWithin } from './folder';
import { save, tagOf } from './save';

/** Core's limit. */
const LARGEST_FILE = 64 << 20;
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
  /** The secret with which a page may write to `sources`. Without one, none may. */
  key?: string;
}

function refuse(response: ServerResponse, status: number, reason: string): ServerResponse {
  return response.writeHead(status, { 'Content-Type': TEXT }).end(`${reason}\n`);
}

/** The origin keeps out other pages, and the key the other users of this machine. */
function isOwnPage({ headers }: IncomingMessage, key: string): boolean {
  const digest = (text: string) => Buffer.from(tagOf(Buffer.from(text)));
  const hasKey = timingSafeEqual(digest(headers.authorization ?? ''), digest(`Bearer ${key}`));
  return hasKey && headers.origin === `http://${headers.host ?? ''}`;
}

async function write(root: string, parts: string[], request: IncomingMessage, out: ServerResponse) {
  const { 'if-match': tag, 'if-none-match': none, 'content-length': length } = request.headers;
  if (tag === undefined && none !== '*') return refuse(out, 428, 'Say which file is replaced.');
  if (!(Number(length) <= LARGEST_FILE)) return refuse(out, 413, 'A file may have at most 64 MiB.');
  const bytes = await buffer(request);
  try {
    const outcome = await save(root, parts, tag, bytes);
    if (outcome === 'changed') return refuse(out, 412, 'The file has changed on the disk.');
    if (outcome === 'forbidden')
      return refuse(out, 403, 'Only .td files in the folder are written.');
    return out.writeHead(204).end();
  } catch (error) {
    const { code = 'an error' } = error as NodeJS.ErrnoException;
    return refuse(out, 500, `The file cannot be written (${code}).`);
  }
}

async function answer(
  { site, sources, key }: Folders,
  changes: Changes,
  request: IncomingMessage,
  out: ServerResponse,
) {
  out.setHeader('X-Content-Type-Options', 'nosniff').setHeader('Cache-Control', 'no-store');
  // A site whose name was pointed at this machine would otherwise count as the same origin.
  if (!/^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(request.headers.host ?? '')) {
    return refuse(out, 403, 'This server answers only to 127.0.0.1 and localhost.');
  }
  const [path = '/'] = (request.url ?? '/').split('?');
  const parts = path.replace(/\/$/, '/index.html').split('/').slice(1).map(decodeURIComponent);
  const isSource = sources !== undefined && parts[0] === 'folder';
  if (request.method === 'PUT' && isSource && key !== undefined) {
    if (isOwnPage(request, key)) return write(sources, parts.slice(1), request, out);
    return refuse(out, 403, 'To save, open the address that `tdlab serve` printed.');
  }
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    return refuse(out.setHeader('Allow', 'GET, HEAD'), 405, 'This is read-only.');
  }
  if (sources !== undefined && path === '/folder.json') {
    const files = await listSources(sources);
    const listing = { name: basename(sources), files, writable: key !== undefined };
    return out.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(listing));
  }
  if (sources !== undefined && path === '/folder.changes') {
    await changes.watch(sources);
    return out.writeHead(200, { 'Content-Type': TEXT }).end(String(await changes.count()));
  }
  const file = await (isSource ? servedWithin(sources, parts.slice(1)) : fileWithin(site, parts));
  if (!file) {
    if (!(await fileWithin(site, [...parts, 'index.html']))) return refuse(out, 404, 'Not found.');
    return out.writeHead(301, { Location: `${path}/` }).end();
  }
  out.setHeader('Content-Type', TYPES.get(extname(file.path)) ?? 'application/octet-stream');
  if (isSource) {
    if (file.size > LARGEST_FILE) return refuse(out, 413, 'A file may have at most 64 MiB.');
    await Promise.all([file.path, dirname(file.path)].map((path) => changes.watch(path)));
    const bytes = await readFile(file.path);
    out.setHeader('Cross-Origin-Resource-Policy', 'same-origin').setHeader('ETag', tagOf(bytes));
    return out.end(bytes);
  }
  // A documentation site that is being written on another port may load the element from here.
  out.setHeader('Access-Control-Allow-Origin', '*');
  await pipeline(createReadStream(file.path), out);
  return out;
}

export function serve(folders: Folders, port: number): Promise<Server> {
  const changes = new Changes();
  const server = createServer((request, response) => {
    answer(folders, changes, request, response).catch((error: unknown) => {
      if (response.headersSent || response.destroyed) response.destroy();
      else if (error instanceof URIError) refuse(response, 400, 'The address is malformed.');
      else refuse(response, 500, 'The file cannot be read.');
    });
  });
  return new Promise((resolve, reject) => {
    server.once('error', reject).listen(port, '127.0.0.1', () => resolve(server));
  });
}
