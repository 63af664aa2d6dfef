// One request to either of GitHub's hosts, and the words for each way in which it fails.
import { Trouble } from './trouble';

const PATIENCE_MS = 60_000;

/** How long the host asks to be left alone. */
function waitOf(headers: Headers): string {
  const isSpent = headers.get('x-ratelimit-remaining') === '0';
  const untilReset = isSpent ? Number(headers.get('x-ratelimit-reset')) - Date.now() / 1000 : 0;
  const seconds = Number(headers.get('retry-after')) || untilReset;
  if (!(seconds > 0)) return 'a few minutes';
  return seconds > 120 ? `${Math.ceil(seconds / 60)} minutes` : `${Math.ceil(seconds)} seconds`;
}

/** Undefined if there is no such thing. Throws `Trouble`. */
export async function get(url: string, cache: RequestCache) {
  const { host } = new URL(url);
  let response: Response;
  try {
    // No headers of ours, since the raw host refuses the preflight that they would cause.
    const signal = AbortSignal.timeout(PATIENCE_MS);
    response = await fetch(url, {
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      cache,
      signal,
    });
    if (response.ok) return { bytes: await response.arrayBuffer(), headers: response.headers };
  } catch {
    // A refusal without CORS headers looks to a page just like a network that is down.
    throw new Trouble(
      navigator.onLine
        ? `${host} could not be reached. The network may be down, it may be limiting requests, or it may not admit other sites (CORS).`
        : `You are offline, and some files have yet to be fetched from ${host}.`,
    );
  }
  const { status, headers } = response;
  if (status === 404) return undefined;
  if (![403, 429].includes(status)) throw new Trouble(`${host} answered ${status}.`);
  throw new Trouble(
    `${host} is limiting requests. Wait ${waitOf(headers)}; what has arrived is kept.`,
  );
}
