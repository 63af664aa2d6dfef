// The other hosts that the page may contact: that of repositories' files, and that of GitHub's API.
import { preference, setPreference } from '../storage';

export const DEFAULT_BASE = 'https://raw.githubusercontent.com/';
export const DEFAULT_API = 'https://api.github.com/';

/** The address with a final `/`, if the page's content security policy could admit it. */
export function parseBase(text: string): string | undefined {
  if (!URL.canParse(text)) return undefined;
  const { protocol, hostname, origin, pathname } = new URL(text);
  const isLocal = protocol === 'http:' && ['127.0.0.1', 'localhost'].includes(hostname);
  if (!(protocol === 'https:' || isLocal) || !/^[\w.-]+$/.test(hostname)) return undefined;
  return origin + pathname.replace(/\/?$/, '/');
}

/** A setting of this browser, never of a link. It is fixed for a page's life, as the policy is. */
export const base = parseBase(preference('github.base') ?? '') ?? DEFAULT_BASE;

export const host = new URL(base).host;

export const chosenApi = parseBase(preference('github.api') ?? '') ?? '';

/** Someone who has set a mirror is not sent to GitHub itself. */
export const api = chosenApi || (base === DEFAULT_BASE ? DEFAULT_API : undefined);

export const isHostAllowed = () => preference('github.allowed') === base;

/** To be called only for an action of the user's that names the host or asks for its files. */
export const allowHost = () => setPreference('github.allowed', base);
