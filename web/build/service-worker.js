// Keeps one release of the site for use offline. The build sets `self.RELEASE` before this text.
const { scope } = self.registration;
const PREFIX = `tdlab ${scope} `;
const CACHE = PREFIX + self.RELEASE.id;
const FILES = self.RELEASE.files.map((file) => scope + file.replace(/index\.html$/, ''));
/** How long a page waits for the network before the kept one is used. */
const PATIENCE_MS = 3000;

/** An asset's name holds a hash of it, so any copy will do. */
const isAsset = (url) => url.startsWith(`${scope}assets/`);

async function keepRelease() {
  const cache = await caches.open(CACHE);
  const keep = async (url) => {
    const kept = isAsset(url) && (await caches.match(url));
    const response = kept || (await fetch(url, { cache: isAsset(url) ? 'default' : 'no-cache' }));
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    await cache.put(url, response);
  };
  await Promise.all(FILES.map(keep));
  await self.skipWaiting();
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  // A tab of the release before may still want a script that it has not loaded yet.
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
  for (const client of await self.clients.matchAll()) client.postMessage(FILES);
}

/** The network goes first, so that a visit gets the newest release. */
async function newest(request, url) {
  const fetched = fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fetched.catch(() => undefined), late]);
  if (response && response.status < 500) return response;
  return (await caches.match(url, { cacheName: CACHE, ignoreVary: true })) ?? fetched;
}

self.addEventListener('install', (event) => event.waitUntil(keepRelease()));
self.addEventListener('activate', (event) => event.waitUntil(takeOver()));
self.addEventListener('fetch', (event) => {
  const { request } = event;
  const url = request.url.replace(/[?#].*/, '').replace(/index\.html$/, '');
  if (request.method !== 'GET') return;
  if (isAsset(url)) {
    event.respondWith(
      caches.match(url, { ignoreVary: true }).then((kept) => kept ?? fetch(request)),
    );
  } else if (FILES.includes(url)) {
    event.respondWith(newest(request, url));
  }
});
