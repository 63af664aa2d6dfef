// Wraps a component whose script is fetched when it is first drawn.
import type { ComponentType } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Empty } from './controls';

function Failure() {
  return (
    <Empty title="This part of tdlab could not be loaded">
      You may be offline, or there may be a new release.{' '}
      <button type="button" class="link" onClick={() => location.reload()}>
        Reload
      </button>
    </Empty>
  );
}

/** `Failed` stands in for a component that could not be fetched. */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Failed: ComponentType<Props> = Failure,
): ComponentType<Props> {
  let loaded: ComponentType<Props> | undefined;
  return function Lazy(props: Props) {
    const [Component, setComponent] = useState(() => loaded);
    useLayoutEffect(() => {
      if (Component) return;
      load().then(
        (component) => setComponent(() => (loaded = component)),
        () => setComponent(() => Failed),
      );
    }, []);
    return Component ? <Component {...props} /> : null;
  };
}
