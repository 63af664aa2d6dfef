// Finds where a text was edited.

/** The one stretch in which two texts differ: `from..to` in the first, `from..end` in the second. */
export function difference(before: string, after: string) {
  const shortest = Math.min(before.length, after.length);
  let from = 0;
  while (from < shortest && before[from] === after[from]) from++;
  let [to, end] = [before.length, after.length];
  while (to > from && end > from && before[to - 1] === after[end - 1])
    [to, end] = [to - 1, end - 1];
  return { from, to, end };
}
