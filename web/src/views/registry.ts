// Lists the views. A view's id is the name of its folder; all but Records are loaded on first use.
import { lazy } from '../components/lazy';
import records from './records/view';
import { withState } from './state';
import type { View } from './view';

const modules = import.meta.glob<View>(['./*/view.tsx', '!./records/*'], { import: 'default' });

interface Listing {
  title: string;
  /** What it shows, in a few words. */
  summary: string;
  /** Whether it suits any records. The others have a tab when the summary of the results names them. */
  isGeneral?: boolean;
  /** The options with which Records stands in for it, until the backends have run. */
  meanwhile?: Readonly<Record<string, string>>;
}

/** In the order of their tabs. */
const LISTINGS: Record<string, Listing> = {
  instructions: {
    title: 'Instructions',
    summary: 'Cards of instructions and registers, and the opcode map',
    meanwhile: { 'records.filter': 'class:Instruction', 'records.columns': 'AsmString,Inst' },
  },
  sdnode: { title: 'SDNodes', summary: 'SelectionDAG nodes and their constraints' },
  patterns: { title: 'Patterns', summary: 'Selection patterns, their types and their rivals' },
  legality: { title: 'Legality', summary: 'GlobalISel’s legal types, and the holes in them' },
  mve: { title: 'MVE', summary: 'Clang’s intrinsics for Arm MVE and CDE' },
  mlir: { title: 'Operations', summary: 'MLIR’s ops, types, attributes and rewrites' },
  output: { title: 'Output', summary: 'What a template of your own writes' },
  diff: { title: 'Diff', summary: 'What an edit or a patch changes', isGeneral: true },
};

export interface ListedView extends View, Listing {
  id: string;
  /** Fetches its script, if it has one of its own. */
  load?: () => Promise<unknown>;
}

export const recordsView: ListedView = {
  ...records,
  Component: withState('records', records.Component),
  id: 'records',
  title: 'Records',
  summary: 'Every def and class, and why a field has its value',
  isGeneral: true,
};

export const views: ListedView[] = [
  recordsView,
  ...Object.entries(LISTINGS).flatMap(([id, listing]) => {
    const load = modules[`./${id}/view.tsx`];
    if (!load) return [];
    const View = lazy(async () => (await load()).Component);
    return { id, ...listing, load, Component: withState(id, View) };
  }),
];
