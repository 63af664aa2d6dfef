// Lets a view follow the editor's cursor.
import type { ReadonlySignal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';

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
