// Makes a fix in a text that may have been edited since the fix was offered.
import type { Fix } from '#wasm';
import { mergeLines } from '../workspace/merge';
import { replace } from './text';

/** `then` is the text that the fix was offered for. Undefined if its lines have changed since. */
export function withFix(now: string, { place, text }: Fix, then: string): string | undefined {
  const fixed = mergeLines(then, now, replace(then, [{ ...place, text }]));
  return fixed === now ? undefined : fixed;
}

export const outdatedFix = ({ place }: Fix) =>
  `This fix is for a line of ${place.path} that has changed since.`;
