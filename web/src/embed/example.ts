// What a live block is made from, whether an element or a link describes it.
import type { ReadonlySignal, Signal } from '@preact/signals';
import { views } from '../views/registry';
import type { Workspace } from '../workspace/workspace';
import { choice, type Options } from './markup';

/** The root of a block that has other parts before its own text. It includes each in turn. */
export const ROOT = 'page.td';

export interface Example extends ReturnType<typeof presentation> {
  /** Follows the edits to this block, and to those that it takes files from. */
  workspace: ReadonlySignal<Workspace>;
  /** Whether it is better left as plain code than shown with an error. */
  isOptional?: boolean;
  /** The views' options to begin with. */
  viewOptions: Readonly<Record<string, string>>;
  /** The files that the block shows. The first is open. */
  editable: ReadonlyMap<string, { original: string; text: Signal<string> }>;
}

/** Whether the small module can draw it, until the reader turns to its editor. */
export const isPlain = ({ view }: Example) => view === 'records' || view === 'none';

/** The options that change how a block looks, and not what it evaluates. */
export function presentation(options: Options, usualView: string) {
  const ids = new Set([usualView, ...views.map(({ id }) => id), 'none']);
  return {
    view: choice(options, 'view', [...ids]),
    theme: choice(options, 'theme', ['auto', 'light', 'dark']),
    readOnly: options.has('readonly'),
    /** The codes that it is meant to give; with none, it is meant to give some error. */
    errors: options.get('error')?.split(/\s+/).filter(Boolean),
  };
}
