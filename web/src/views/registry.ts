// Finds the views. A view's id is the name of its folder.
import type { View } from './view';

const modules = import.meta.glob<View>('./*/view.tsx', { eager: true, import: 'default' });

export const views = Object.entries(modules)
  .map(([path, view]) => ({ ...view, id: path.split('/')[1] ?? '' }))
  .sort((a, b) => a.order - b.order);
