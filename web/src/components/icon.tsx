// The page's icons, as strokes on a 16-pixel grid.
const RING = 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2z';

const PATHS = {
  book: 'M8 4.5C6.5 3.3 4.5 3 2 3.2v9c2.5-.2 4.5.1 6 1.3 1.5-1.2 3.5-1.5 6-1.3v-9c-2.5-.2-4.5.1-6 1.3zm0 0v9',
  chip: 'M4 4h8v8H4zM6.5 2v2m3-2v2m-3 8v2m3-2v2M2 6.5h2m-2 3h2m8-3h2m-2 3h2',
  columns: 'M2.5 3h11v10h-11zM8 3v10',
  more: 'M3 7.5v1h1v-1zm4.5 0v1h1v-1zm4.5 0v1h1v-1z',
  check: 'M3.5 8.5l3 3 6-7',
  chevron: 'M6 4l4 4-4 4',
  close: 'M4.5 4.5l7 7m0-7l-7 7',
  copy: 'M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1',
  download: 'M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10',
  error: `${RING}M6 6l4 4m0-4l-4 4`,
  gallery: 'M2.5 2.5h4v4h-4zm7 0h4v4h-4zm-7 7h4v4h-4zm7 0h4v4h-4z',
  history: 'M2.6 6.5A5.6 5.6 0 1 1 2.7 9.8M2.4 3.3v3.3h3.3M8 5.2V8.2l2 1.3',
  redo: 'M10.5 3.5l3 3-3 3m3-3H7a4.5 4.5 0 0 0-4.5 4.5v1.5',
  undo: 'M5.5 3.5l-3 3 3 3m-3-3H9a4.5 4.5 0 0 1 4.5 4.5v1.5',
  file: 'M4 2.5h5l3 3v8H4zM9 2.5v3h3',
  link: 'M6.5 9.5l3-3M7.5 4.5l1-1a2.8 2.8 0 0 1 4 4l-1 1m-3 3l-1 1a2.8 2.8 0 0 1-4-4l1-1',
  revert: 'M5.5 3L3 5.5 5.5 8M3 5.5h6a3.75 3.75 0 0 1 0 7.5H5',
  settings:
    'M2.5 5h5m3 0h3M9 3.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3zM2.5 11h2m3 0h6M6 9.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3z',
  sidebar: 'M2.5 3h11v10h-11zM6.5 3v10',
  lock: 'M4 7.5h8V13H4zm1.5 0V5.5a2.5 2.5 0 0 1 5 0v2',
  note: `${RING}M8 7.5V11M8 5.2v.1`,
  open: 'M2 12.5v-9h4L7.5 5H14v7.5z',
  plus: 'M8 3.5v9M3.5 8h9',
  rename: 'M3 13l.7-3L11 2.7 13.3 5 6 12.3z',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zm3.3 7.8l3.2 3.2',
  theme: `${RING}M8 2v12M10 3v10m2-8.5v7`,
  trash: 'M3 4.5h10M6.5 2.5h3m-5 2l.5 9h6l.5-9',
  warning: 'M8 2.5l6 10.5H2zm0 4.3v2.4m0 1.9v.1',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} width="16" height="16" viewBox="0 0 16 16" aria-hidden="true">
      <path
        d={PATHS[name]}
        fill="none"
        stroke="currentColor"
        stroke-width="1.3"
        stroke-linecap="round"
        stroke-linejoin="round"
      />
    </svg>
  );
}
