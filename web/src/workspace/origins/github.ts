// Fetches the files of a GitHub repository, and keeps them for next time.
import { database } from '../database';
import { encodePath } from '../paths';
import type { Repository } from '../workspace';
import { base, host, isHostAllowed } from './host';
import { Trouble } from './trouble';

/** How long a branch's file is taken from the cache. A commit's or a release's always is. */
const FRESH_MS = 5 * 60_000;
const PATIENCE_MS = 60_000;

const isPinned = (ref: string) => /^([0-9a-f]{40}|llvmorg-\d+\.\d+\.\d+(-rc\d+)?)$/.test(ref);

/** The addresses that had no file. Asking again must reach the host, past the browser's cache. */
const absent = new Set<string>();

async function download(url: string): Promise<ArrayBuffer | undefined> {
  let response: Response;
  try {
    // No headers of ours, since the host refuses the preflight that they would cause.
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const cache = absent.has(url) ? 'reload' : 'default';
    response = await fetch(url, {
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      cache,
      signal,
    });
    if (response.ok) return await response.arrayBuffer();
  } catch {
    // A refusal without CORS headers looks to a page just like a network that is down.
    throw new Trouble(
      navigator.onLine
        ? `${host} could not be reached. The network may be down, or it may be limiting requests.`
        : `You are offline, and some files have yet to be fetched from ${host}.`,
    );
  }
  if (response.status === 404) {
    absent.add(url);
    return undefined;
  }
  if (![403, 429].includes(response.status))
    throw new Trouble(`${host} answered ${response.status}.`);
  const seconds = Number(response.headers.get('retry-after'));
  const wait = seconds > 0 ? `${Math.ceil(seconds)} seconds` : 'a few minutes';
  throw new Trouble(`${host} is limiting requests. Wait ${wait}; what has arrived is kept.`);
}

/** Undefined if the repository has no such file. Throws `Trouble`. */
export async function fetchFile(
  { name, ref }: Repository,
  path: string,
): Promise<Blob | undefined> {
  const url = base + encodePath(`${name}/${ref}/${path}`);
  const cache = await database().catch(() => undefined);
  const cached = await cache?.get('fetched', url).catch(() => undefined);
  if (cached && (isPinned(ref) || Date.now() - cached.fetchedAt < FRESH_MS)) {
    return new Blob([cached.bytes]);
  }
  if (!isHostAllowed()) {
    throw new Trouble(`This needs files of ${name}@${ref}, which come from ${host}.`, 'allow');
  }
  const bytes = await download(url).catch((error: unknown) => {
    if (cached && !navigator.onLine) return cached.bytes;
    throw error;
  });
  if (!bytes) return undefined;
  await cache?.put('fetched', { bytes, fetchedAt: Date.now() }, url).catch(() => undefined);
  return new Blob([bytes]);
}
