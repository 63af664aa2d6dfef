// Has the service worker keep the site for use offline, and tells of a new release.

async function register(home: string, onRelease: () => void): Promise<void> {
  const workers = navigator.serviceWorker;
  const script = document.querySelector<HTMLScriptElement>('script[type=module]')?.src;
  // A worker that takes over sends the addresses of its release.
  workers.onmessage = ({ data }: MessageEvent<unknown>) => {
    if (Array.isArray(data) && !data.includes(script)) onRelease();
  };
  const registration = await workers.register(`${home}service-worker.js`);
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) registration.update().catch(() => undefined);
  });
}

export const NEW_RELEASE = 'A new release of tdlab is ready. Your work is kept.';

/** `home` leads from the page to the site's top folder. */
export function workOffline(home: './' | '../', onRelease: () => void): void {
  if (import.meta.env.PROD && 'serviceWorker' in navigator)
    register(home, onRelease).catch(() => undefined);
}
