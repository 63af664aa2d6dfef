// The worker of the playground and the tour, which always go on to the full module.
import { addresses } from './addresses';
import { instantiate } from './modules';
import { serve } from './serve';

/** Once the service worker has kept the full module, the small one would only be a detour. */
async function isFullAtHand(): Promise<boolean> {
  try {
    return (await caches.match(addresses.full, { ignoreVary: true })) !== undefined;
  } catch {
    // A page that is not secure, or whose storage is blocked, has no caches.
    return false;
  }
}

serve({
  first: isFullAtHand().then((isAtHand) => instantiate(isAtHand ? 'full' : 'small')),
  full: () => instantiate('full'),
  alwaysWantsFull: true,
});
