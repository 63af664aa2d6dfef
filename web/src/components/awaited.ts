// The outcome of asynchronous work, for as long as it is true of the inputs that are on show.
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';

/**
 * What `make` resolves to. It is undefined from the very render in which `inputs` change until the
 * new outcome is in, so that a link to one workspace never stands beside the words about another.
 */
export function useAwaited<T>(make: () => Promise<T>, inputs: unknown[]): T | undefined {
  const work = useMemo(make, inputs);
  const [done, setDone] = useState<{ work: Promise<T>; outcome: T }>();
  useLayoutEffect(() => {
    let isCurrent = true;
    void work.then((outcome) => isCurrent && setDone({ work, outcome }));
    return () => void (isCurrent = false);
  }, [work]);
  return done?.work === work ? done.outcome : undefined;
}
