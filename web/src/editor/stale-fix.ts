// Makes a fix in a text that may have been edited since the fix was offered.
import type { Fix } from '#wasm';
import { mergeLines, mergeTyping } from '../workspace/merge';
import { replace } from './text';

/** `then` is the text that the fix was offered for. Undefined if its lines have changed since. */
export function withFix(now: string, fix: Fix, then: string): string | undefined {
  const edits = [fix.place, ...(fix.also ?? [])].map((place) => ({ ...place, text: fix.text }));
  const fixed = replace(then, edits);
  // Lines that a fix adds at the end do no harm to those that have been typed there.
  const added = fixed.startsWith(then) ? fixed.slice(then.length) : undefined;
  if (added && now.startsWith(then) && now.includes(added, then.length)) return undefined;
  const merged = added ? mergeTyping(then, fixed, now) : mergeLines(then, now, fixed);
  return merged === now ? undefined : merged;
}

export const outdatedFix = ({ place }: Fix) =>
  `This fix is for a line of ${place.path} that has changed since.`;
