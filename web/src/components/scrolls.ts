// Remembers how far things were scrolled, for when they are drawn again.
import { createContext, type RefObject } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';

export interface Position {
  /** In pixels; from the start of `row`, if there is one. */
  top: number;
  left: number;
  /** The first row in sight, in a list whose rows are measured only once they are drawn. */
  row?: number;
  /** The row that such a list had last been told to show. */
  shown?: number;
}

const MOST_POSITIONS = 100;

export class Scrolls {
  private readonly positions = new Map<string, Position>();

  get(name: string): Position | undefined {
    return this.positions.get(name);
  }

  set(name: string, position: Position): void {
    this.positions.delete(name);
    this.positions.set(name, position);
    const [oldest = name] = this.positions.keys();
    if (this.positions.size > MOST_POSITIONS) this.positions.delete(oldest);
  }
}

export const ScrollContext = createContext<Scrolls | undefined>(undefined);

/** Whether an element is no longer where a script put it, for another reason than that it has shrunk. */
export function hasLeft(element: Element, top: number): boolean {
  const most = element.scrollHeight - element.clientHeight;
  return Math.abs(element.scrollTop - Math.min(top, most)) > 1;
}

/** Scrolls an element to where `name` last was, and keeps track of it until the result is called. */
export function keepScroll(element: Element, scrolls: Scrolls | undefined, name: string) {
  const { top = 0, left = 0 } = scrolls?.get(name) ?? {};
  /** How far it has got, for as long as its content is too short. That comes in pieces. */
  let reached: number | undefined;
  const growth = new MutationObserver(() => restore());
  const settle = () => {
    reached = undefined;
    growth.disconnect();
  };
  const restore = () => {
    element.scrollTo(left, top);
    reached = element.scrollTop;
    if (top - reached <= 1 && left - element.scrollLeft <= 1) settle();
  };
  const note = () => {
    if (reached !== undefined && !hasLeft(element, reached)) return;
    settle();
    scrolls?.set(name, { top: element.scrollTop, left: element.scrollLeft });
  };
  growth.observe(element, { childList: true, subtree: true, attributes: true });
  restore();
  element.addEventListener('scroll', note);
  return () => {
    settle();
    element.removeEventListener('scroll', note);
  };
}

/** A ref for an element that scrolls. `name` says what it shows, and is unique within its view. */
export function useScroll<T extends Element>(name: string): RefObject<T | null> {
  const ref = useRef<T>(null);
  const scrolls = useContext(ScrollContext);
  const kept = useRef<{ element: T | null; name: string; scrolls?: Scrolls; stop?: () => void }>(
    undefined,
  );
  // At each drawing, since the element may come and go while its component stays.
  useLayoutEffect(() => {
    const [before, element] = [kept.current, ref.current];
    if (before?.element === element && before.name === name && before.scrolls === scrolls) return;
    before?.stop?.();
    const stop = element ? keepScroll(element, scrolls, name) : undefined;
    kept.current = { element, name, scrolls, stop };
  });
  useLayoutEffect(() => () => kept.current?.stop?.(), []);
  return ref;
}
