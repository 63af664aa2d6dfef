// A Vite plugin that gives each built page a content security policy. See docs/reference/formats.md.
import type { Plugin } from 'vite';

const POLICY = {
  'default-src': "'none'",
  'script-src': "'self' 'wasm-unsafe-eval'",
  'worker-src': "'self'",
  // CodeMirror adds a style element. The playground narrows this to a nonce when it starts.
  'style-src': "'self' 'unsafe-inline'",
  'style-src-attr': "'none'",
  'img-src': "'self' data:",
  'font-src': "'self'",
  'connect-src': "'self'",
  'base-uri': "'none'",
  'form-action': "'none'",
};

/** The hosts that a user may set. The playground narrows this to those that are set. */
const HOSTS = "'self' https: http://127.0.0.1:* http://localhost:*";

export function contentSecurityPolicy(): Plugin {
  return {
    name: 'content-security-policy',
    apply: 'build',
    transformIndexHtml(html, { path }) {
      const policy = path === '/index.html' ? { ...POLICY, 'connect-src': HOSTS } : POLICY;
      const content = Object.entries(policy)
        .map((entry) => entry.join(' '))
        .join('; ');
      // After the charset, which must come early, and before all that the policy is to govern.
      const charset = /<meta charset[^>]*>/;
      if (!charset.test(html)) throw new Error(`${path} declares no charset`);
      return html.replace(
        charset,
        `$&\n    <meta http-equiv="Content-Security-Policy" content="${content}" />`,
      );
    },
  };
}
