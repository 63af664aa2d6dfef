// Lists the views. A view's id is the name of its folder; all but Records are loaded on first use.
import { lazy } from '../components/lazy';
import records from './records/view';
import type { View } from './view';

const modules = import.meta.glob<View>(['./*/view.tsx', '!./records/*'], { import: 'default' });

/** In the order of their tabs. */
const TITLES = {
  instructions: 'Instructions',
  sdnode: 'SDNodes',
  patterns: 'Patterns',
  legality: 'Legality',
  mve: 'MVE',
  mlir: 'Operations',
  output: 'Output',
  diff: 'Diff',
};

export interface ListedView extends View {
  id: string;
  title: string;
}

export const views: ListedView[] = [
  { ...records, id: 'records', title: 'Records' },
  ...Object.entries(TITLES).flatMap(([id, title]) => {
    const load = modules[`./${id}/view.tsx`];
    return load ? { id, title, Component: lazy(async () => (await load()).Component) } : [];
  }),
];
