// Says in which settings the baseline differs from the present project, beside any edits.
import { useMemo } from 'preact/hooks';
import type { Settings } from '#wasm';
import { Callout } from '../../components/controls';

type Compared = Pick<Settings, 'root' | 'includeDirs' | 'macros' | 'language'>;

const NAMES = {
  root: 'root',
  includeDirs: 'include folders',
  macros: 'macros',
  language: 'language',
} as const;

const spelt = (value: string | string[]) => [value].flat().join(' ') || 'none';

/** `baseline` is one that the engine has read. A setting that it leaves out is the present one. */
export function OtherSettings({ baseline, now }: { baseline: string; now: Compared }) {
  const pinned = useMemo(() => JSON.parse(baseline) as Partial<Compared>, [baseline]);
  const differences = (Object.keys(NAMES) as (keyof Compared)[])
    .map((key) => ({ key, old: spelt(pinned[key] ?? now[key]), fresh: spelt(now[key]) }))
    .filter(({ old, fresh }) => old !== fresh);
  const root = differences.find(({ key }) => key === 'root');
  if (root) {
    return (
      <Callout tone="warning">
        <b>Different roots.</b> The baseline is of <code>{root.old}</code>, and the present records
        are of <code>{root.fresh}</code>. Pin again to compare this root with itself.
      </Callout>
    );
  }
  if (differences.length === 0) return null;
  return (
    <Callout>
      <b>Different settings.</b>{' '}
      {differences.map(({ key, old, fresh }) => (
        <span key={key}>
          The baseline’s {NAMES[key]}: <code>{old}</code>; now <code>{fresh}</code>.{' '}
        </span>
      ))}
    </Callout>
  );
}
