// Serves the built site for the tests, on a free port and under a path, as a docs host would.
import { preview } from 'vite';

export default async function serve() {
  const server = await preview({
    base: '/some/path/',
    appType: 'mpa',
    preview: { port: 0 },
    logLevel: 'warn',
  });
  process.env.TDLAB_SITE = server.resolvedUrls.local[0];
  return () => server.close();
}
