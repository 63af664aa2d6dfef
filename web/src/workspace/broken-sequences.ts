// Finds the bytes that each U+FFFD of an edited text stands for. They all look alike, so each is
// known by the text around it, which also holds when a line is moved, copied or brought back.

export const REPLACEMENT = '\ufffd';
const LONGEST_SEQUENCE = 3;
/** How many characters on each side of a U+FFFD are compared. */
const CONTEXT = 400;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** One U+FFFD of a text. */
interface Spot {
  /** How many come before it. */
  rank: number;
  offset: number;
  /** Its line and its rank there, which stay the same until that line is edited. */
  key: string;
}

function spotsIn(text: string): Spot[] {
  const spots: Spot[] = [];
  for (const { 0: line, index: start } of text.matchAll(/[^\r\n]+/g)) {
    if (!line.includes(REPLACEMENT)) continue;
    for (const [rank, { index }] of [...line.matchAll(/\ufffd/g)].entries()) {
      spots.push({ rank: spots.length, offset: start + index, key: `${rank} ${line.trim()}` });
    }
  }
  return spots;
}

function byKey(spots: readonly Spot[]): Map<string, Spot[]> {
  const groups = new Map<string, Spot[]>();
  for (const spot of spots) {
    const group = groups.get(spot.key) ?? [];
    group.push(spot);
    groups.set(spot.key, group);
  }
  return groups;
}

/** The bytes of each U+FFFD in `text`, which is `bytes` decoded. */
function sequencesIn(bytes: Uint8Array, text: string): Uint8Array[] {
  const runs = text.split(REPLACEMENT).slice(0, -1);
  let end = 0;
  return runs.map((run) => {
    const start = end + encoder.encode(run).length;
    end = Math.min(start + LONGEST_SEQUENCE, bytes.length);
    while (decoder.decode(bytes.subarray(start, end)) !== REPLACEMENT) end--;
    return bytes.subarray(start, end);
  });
}

/** The bytes for each U+FFFD in `after`, an edited form of `before`, which is `bytes` decoded. */
export function brokenSequences(bytes: Uint8Array, before: string, after: string): Uint8Array[] {
  const sequences = sequencesIn(bytes, before);
  const [oldSpots, newSpots] = [spotsIn(before), spotsIn(after)];
  const [oldByKey, newByKey] = [byKey(oldSpots), byKey(newSpots)];
  const onEditedLines = oldSpots.filter(
    ({ key }) => (newByKey.get(key)?.length ?? 0) < (oldByKey.get(key)?.length ?? 0),
  );

  const agreement = (old: Spot, spot: Spot, step: number) => {
    let length = 0;
    const agrees = (distance: number) => {
      const character = before[old.offset + step * distance];
      return character !== undefined && character === after[spot.offset + step * distance];
    };
    while (length < CONTEXT && agrees(length + 1)) length++;
    return length;
  };
  const likeliest = (candidates: readonly Spot[], spot: Spot, expectedRank: number) => {
    let best: Spot | undefined;
    let bestScore = -1;
    for (const old of candidates) {
      const tieBreak = old.rank === expectedRank ? 0.5 : 0;
      const score = agreement(old, spot, -1) + agreement(old, spot, 1) + tieBreak;
      if (score > bestScore) [best, bestScore] = [old, score];
    }
    return best;
  };

  let expectedRank = 0;
  return newSpots.map((spot) => {
    const twins = oldByKey.get(spot.key);
    // Most are found without a search, as the next in order.
    const next = oldSpots[expectedRank];
    const isInPlace =
      next?.key === spot.key &&
      (twins?.length === 1 || agreement(next, spot, -1) + agreement(next, spot, 1) === 2 * CONTEXT);
    const candidates = twins ?? (onEditedLines.length > 0 ? onEditedLines : oldSpots);
    const old = isInPlace ? next : likeliest(candidates, spot, expectedRank);
    if (old) expectedRank = old.rank + 1;
    return (old && sequences[old.rank]) ?? encoder.encode(REPLACEMENT);
  });
}
