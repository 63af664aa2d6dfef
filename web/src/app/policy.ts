// Narrows the page's content security policy by what a static file cannot know: the hosts that
// the user has set, and a nonce for the editor's styles. A page must satisfy both policies.
import { api, base } from '../workspace/origins/host';

function addMeta(attributes: Record<string, string>): void {
  const meta = document.createElement('meta');
  for (const [name, value] of Object.entries(attributes)) meta.setAttribute(name, value);
  document.head.append(meta);
}

// The development server injects styles, and talks over a socket.
if (import.meta.env.PROD) {
  const nonce = crypto.getRandomValues(new Uint32Array(4)).join('');
  const origins = new Set([base, api ?? base].map((address) => new URL(address).origin));
  const content = `connect-src 'self' ${[...origins].join(' ')}; style-src-elem 'self' 'nonce-${nonce}'`;
  addMeta({ property: 'csp-nonce', nonce });
  addMeta({ 'http-equiv': 'Content-Security-Policy', content });
}
