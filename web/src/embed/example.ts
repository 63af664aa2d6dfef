// What a live block is made from, whether an element or a link describes it.
import type { ReadonlySignal, Signal } from '@preact/signals';
import type { Block, BlockOutcome, BlockSettings } from '#wasm';
import type { Workspace } from '../workspace/workspace';

/** The root of a block that has other parts before its own text. It includes each in turn. */
export const ROOT = 'page.td';

export interface Example extends ReturnType<typeof presentation> {
  /** Follows the edits to this block, and to those that it takes files from. */
  workspace: ReadonlySignal<Workspace>;
  /** Whether it is better left as plain code than shown with an error. */
  isOptional?: boolean;
  /** Why each file that is on offer, but could not be fetched, is missing. */
  unread?: ReadonlyMap<string, string>;
  /** The views' options to begin with. */
  viewOptions: Readonly<Record<string, string>>;
  /** The files that the block shows. The first is open. */
  editable: ReadonlyMap<string, { original: string; text: Signal<string> }>;
}

/** Whether the small module can draw it, until the reader turns to its editor. */
export const isPlain = ({ view }: Example) => view === 'records' || view === 'none';

/** Why a block is not live, in words for its author. */
export class Mistake extends Error {}

/** Nothing for a block that is to be skipped. Throws for one that cannot be read. */
export function blockIn(outcome: BlockOutcome | undefined): Block | undefined {
  if (outcome?.kind === 'unreadable') throw new Mistake(outcome.value);
  return outcome?.kind === 'block' ? outcome.value : undefined;
}

export function settingsOf({ settings }: Block): BlockSettings {
  if ('Err' in settings) throw new Mistake(settings.Err);
  return settings.Ok;
}

/** The settings that change how a block looks, and not what it evaluates. */
export function presentation(
  { view, theme, isReadOnly, errors }: BlockSettings,
  usualView: string,
) {
  return { view: view ?? usualView, theme, readOnly: isReadOnly, errors };
}
