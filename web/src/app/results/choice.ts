// Which view is open, and which stands beside it.
import { batch } from '@preact/signals';
import { recordsView, views, type ListedView } from '../../views/registry';
import type { Workspace } from '../../workspace/workspace';
import type { Playground } from '../playground';

const BESIDE = 'page.beside';

export type Side = 'first' | 'second';

export function openViews({ view, options }: Workspace) {
  const first = views.find(({ id }) => id === view) ?? recordsView;
  return { first, second: views.find((it) => it.id === options[BESIDE] && it !== first) };
}

/** Brings a view into sight, unless it is in sight already. */
export function showView(playground: Playground, id: string): void {
  batch(() => {
    if (openViews(playground.workspace).second?.id !== id) playground.keeper.showView(id);
    playground.pane.value = 'results';
  });
}

/** Puts a view on one side. If it was on the other, the two change places. */
export function placeView(playground: Playground, side: Side, id: string): void {
  const { first, second } = openViews(playground.workspace);
  batch(() => {
    if (side === 'first') {
      if (id === second?.id) playground.setOption(BESIDE, first.id);
      playground.keeper.showView(id);
    } else {
      if (id === first.id) playground.keeper.showView((second ?? partnerOf(playground, first)).id);
      playground.setOption(BESIDE, id);
    }
    playground.pane.value = 'results';
  });
}

/** The view that is likeliest to be wanted beside another. */
function partnerOf(playground: Playground, view: ListedView): ListedView {
  const { good, latest } = playground.project.value.state.value;
  const called = (good ?? latest)?.summary.views ?? [];
  const isApt = (it: ListedView) => it.isGeneral ?? called.some(({ id }) => id === it.id);
  return views.find((it) => it !== view && isApt(it)) ?? recordsView;
}

export function toggleSecondView(playground: Playground): void {
  const { first, second } = openViews(playground.workspace);
  if (second) playground.setOption(BESIDE, '');
  else placeView(playground, 'second', partnerOf(playground, first).id);
}
