// Tells whether a block stands on a dark page. The system's preference is no guide: a site may
// have only one theme, or a switch of its own.
import { signal, type ReadonlySignal } from '@preact/signals';

export type Theme = 'light' | 'dark';

/** Are told of each event after which the page's colours may be others. */
const watchers = new Set<() => void>();
const note = () => watchers.forEach((watcher) => watcher());
const observer = new MutationObserver(note);
for (const node of [document.documentElement, document.body]) {
  observer.observe(node, { attributes: true });
}
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', note);
document.body.addEventListener(
  'transitionend',
  (event) => event.target === document.body && note(),
);

/** A canvas reads a colour in any notation. */
const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });

/** Judged by the text that the element would inherit. */
export function pageTheme(element: Element): Theme {
  if (!canvas) return 'light';
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillStyle = getComputedStyle(element).color;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = canvas.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.6 * green + 0.1 * blue > 140 ? 'dark' : 'light';
}

/** Follows the page for as long as something is drawn from it. */
export function followTheme(element: Element): ReadonlySignal<Theme> {
  const update = () => (theme.value = pageTheme(element));
  const theme = signal<Theme>(pageTheme(element), {
    watched: () => watchers.add(update),
    unwatched: () => watchers.delete(update),
  });
  return theme;
}
