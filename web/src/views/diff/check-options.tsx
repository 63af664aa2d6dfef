// The controls that stand for the flags of `tdlab check` on predicates and hints.
import type { ViewProps } from '../view';

export function CheckOptions({ options, setOption }: ViewProps) {
  const checkbox = (label: string, key: string, on: string, off: string) => (
    <label>
      <input
        type="checkbox"
        checked={(options[key] ?? '') === on}
        onChange={(event) => setOption(key, event.currentTarget.checked ? on : off)}
      />
      {label}
    </label>
  );
  return (
    <div class="diff-panel" role="group" aria-label="Checks">
      {checkbox('Mark assignments that are always overridden', 'hints.overridden', '', 'off')}
      {checkbox(
        'Report every lost predicate, even if no processor is affected',
        'predicates.rule',
        'plain',
        '',
      )}
      <label>
        Class of generation features
        <input
          type="text"
          placeholder="SubtargetFeatureGeneration"
          value={options['predicates.generations'] ?? ''}
          spellcheck={false}
          autocomplete="off"
          onChange={(event) => setOption('predicates.generations', event.currentTarget.value)}
        />
      </label>
    </div>
  );
}
