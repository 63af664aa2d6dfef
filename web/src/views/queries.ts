// Hooks by which a view asks the worker about results.
import { useCallback, useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Rows } from '../components/virtual-list';
import { Superseded, type Results } from '../engine/project';
import type { Queries } from '../engine/protocol';

export interface Answer<T> {
  /** The last answer. It stays while the next is on its way, so that nothing flickers. */
  value: T | undefined;
  error: string | undefined;
}

type Ask = (name: string, ...args: unknown[]) => Promise<unknown>;

/** Keeps one question in flight and skips to the newest, so a slow one never builds a queue. */
function useAnswer(results: Results, name: string, args: unknown[]) {
  const asked = { args, finished: results.finished };
  const [answer, setAnswer] = useState<Answer<unknown> & typeof asked>({
    value: undefined,
    error: undefined,
    ...asked,
  });
  const line = useRef<{ busy: boolean; next?: () => Promise<void> }>({ busy: false }).current;

  useLayoutEffect(() => {
    line.next = async () => {
      try {
        setAnswer({
          value: await (results.query as Ask)(name, ...args),
          error: undefined,
          ...asked,
        });
      } catch (error) {
        if (error instanceof Superseded || !(error instanceof Error)) return;
        setAnswer({ value: undefined, error: error.message, ...asked });
      }
    };
    void (async () => {
      if (line.busy) return;
      line.busy = true;
      for (let ask = line.next; ask; ask = line.next) {
        line.next = undefined;
        await ask();
      }
      line.busy = false;
    })();
  }, [results, name, JSON.stringify(args)]);
  useEffect(() => () => void (line.next = undefined), []);
  return answer;
}

/** Makes a request of the protocol, again whenever the results or the arguments change. */
export function useQuery<Name extends keyof Queries>(
  results: Results,
  name: Name,
  ...args: Parameters<Queries[Name]>
): Answer<ReturnType<Queries[Name]>> {
  return useAnswer(results, name, args) as Answer<ReturnType<Queries[Name]>>;
}

interface Page {
  total: number;
  rows: unknown[];
}

/** The requests that take `start` and `count` first and return a `total` with some `rows`. */
type Windowed = {
  [
    Name in keyof Queries as Queries[Name] extends (
      start: number,
      count: number,
      ...rest: never[]
    ) => Page
      ? Name
      : never
  ]: Queries[Name] extends (start: number, count: number, ...rest: infer Rest) => infer P
    ? { rest: Rest; page: P & Page }
    : never;
};

/** Windows start and end on multiples of this, so that most scrolling asks for nothing. */
const STEP = 40;

/** Like `useQuery`, for a long list: fetches only the rows that a `VirtualList` is showing. */
export function useRows<Name extends keyof Windowed>(
  results: Results,
  name: Name,
  ...rest: Windowed[Name]['rest']
): Answer<Windowed[Name]['page']> & Rows<Windowed[Name]['page']['rows'][number]> {
  const [start, setStart] = useState(0);
  const [end, setEnd] = useState(2 * STEP);
  const { value, error, args, finished } = useAnswer(results, name, [start, end - start, ...rest]);
  const page = value as Windowed[Name]['page'] | undefined;
  const show = useCallback((first: number, last: number) => {
    setStart(Math.max(0, Math.floor(first / STEP - 0.5)) * STEP);
    setEnd(Math.ceil(last / STEP + 1) * STEP);
  }, []);
  // An unfinished list keeps its length, so that it is not scrolled away while it grows back.
  const identity = JSON.stringify(args.slice(2));
  const known = useRef<{ identity: string; total: number | undefined }>({ identity, total: 0 });
  const least = finished || known.current.identity !== identity ? 0 : (known.current.total ?? 0);
  const total = page && Math.max(page.total, least);
  known.current = { identity, total };
  return {
    value: page,
    error,
    total: finished || total ? total : undefined,
    identity,
    at: (index) => page?.rows[index - (args[0] as number)],
    show,
  };
}
