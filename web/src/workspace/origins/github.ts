// Fetches the files of a GitHub repository, and keeps them for next time.
import { database } from '../database';
import { encodePath } from '../paths';
import type { Repository } from '../workspace';
import { base, host, isHostAllowed } from './host';
import { get } from './request';
import { Trouble } from './trouble';

/** How long a branch's file is taken from the cache. A commit's or a release's always is. */
const FRESH_MS = 5 * 60_000;

const isPinned = (ref: string) => /^([0-9a-f]{40}|llvmorg-\d+\.\d+\.\d+(-rc\d+)?)$/.test(ref);

/** The addresses that had no file. Asking again must reach the host, past the browser's cache. */
const absent = new Set<string>();

async function download(url: string): Promise<ArrayBuffer | undefined> {
  const answer = await get(url, absent.has(url) ? 'reload' : 'default');
  if (!answer) absent.add(url);
  return answer?.bytes;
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
