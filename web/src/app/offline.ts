// Has the service worker keep the site for use offline, and tells of a new release.
import type { Playground } from './playground';

async function register(playground: Playground): Promise<void> {
  const workers = navigator.serviceWorker;
  const script = document.querySelector<HTMLScriptElement>('script[type=module]')?.src;
  // A worker that takes over sends the addresses of its release.
  workers.onmessage = ({ data }: MessageEvent<unknown>) => {
    if (!Array.isArray(data) || data.includes(script)) return;
    const action = { label: 'Reload', run: () => location.reload() };
    playground.notice.value = {
      text: 'A new release of tdlab is ready. Your work is kept.',
      action,
    };
  };
  const registration = await workers.register('./service-worker.js');
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) registration.update().catch(() => undefined);
  });
}

export function workOffline(playground: Playground): void {
  if (import.meta.env.PROD && 'serviceWorker' in navigator)
    register(playground).catch(() => undefined);
}
