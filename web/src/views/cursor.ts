// Lets a view follow the editor's cursor.
import type { ReadonlySignal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';
import type { Place } from '#wasm';

export interface Cursor {
  path: string;
  /** Counted from 0. */
  line: number;
}

export const CursorContext = createContext<ReadonlySignal<Cursor | undefined> | null>(null);

/** Undefined until the cursor has been moved. The caller is drawn again only when the line changes. */
export function useCursor(): Cursor | undefined {
  return useContext(CursorContext)?.value;
}

/**
 * Calls `follow` when `made`, a view's answer on what the cursor's statement makes, changes. A view
 * that `hasChoice` as it is opened keeps that until the cursor moves. Gives a `reveal` for the view's
 * own links: they move the cursor too, but must not lead away from what is being shown, so `follow`
 * is told when the move was theirs.
 */
export function useFollowing<Made>(
  made: Made | undefined,
  hasChoice: boolean,
  reveal: (place: Place) => void,
  follow: (made: Made, wasRevealed: boolean) => void,
): (place: Place) => void {
  const cursor = useCursor();
  const revealed = useRef<Place>(undefined);
  /** Where the cursor stood as the view was opened, until there is an answer. */
  const opened = useRef<{ cursor: Cursor | undefined } | undefined>({ cursor });
  const isCursorAt = (place: Place | undefined) =>
    place !== undefined && place.path === cursor?.path && place.end.line === cursor.line;
  useLayoutEffect(() => {
    const wasRevealed = isCursorAt(revealed.current);
    revealed.current = undefined;
    if (made === undefined) return;
    const isUnmoved = opened.current !== undefined && opened.current.cursor === cursor;
    opened.current = undefined;
    if (!isUnmoved || !hasChoice) follow(made, wasRevealed);
  }, [JSON.stringify(made)]);
  return (place) => {
    revealed.current = isCursorAt(place) ? undefined : place;
    reveal(place);
  };
}
