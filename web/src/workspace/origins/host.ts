// The one other host that the page may contact, which serves the files of repositories.
import { preference, setPreference } from '../storage';

export const DEFAULT_BASE = 'https://raw.githubusercontent.com/';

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

export const isHostAllowed = () => preference('github.allowed') === base;

/** To be called only for an action of the user's that names the host or asks for its files. */
export const allowHost = () => setPreference('github.allowed', base);
