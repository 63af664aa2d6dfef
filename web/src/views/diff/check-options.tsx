// The controls that stand for the flags of `tdlab check` on predicates and hints.
import type { ViewProps } from '../view';

export function CheckOptions({ options, setOption }: ViewProps) {
  const checkbox = (label: string, key: string, byDefault: boolean) => (
    <label>
      <input
        type="checkbox"
        checked={(options[key] ?? String(byDefault)) === 'true'}
        onChange={(event) => setOption(key, String(event.currentTarget.checked))}
      />
      {label}
    </label>
  );
  return (
    <div class="diff-panel" role="group" aria-label="Checks">
      {checkbox('Mark assignments that are always overridden', 'hints', true)}
      {checkbox(
        'Report every lost predicate, even if no processor is affected',
        'all-lost-predicates',
        false,
      )}
      <label>
        Class of generation features
        <input
          type="text"
          placeholder="SubtargetFeatureGeneration"
          value={options['generation-class'] ?? ''}
          spellcheck={false}
          autocomplete="off"
          onChange={(event) => setOption('generation-class', event.currentTarget.value)}
        />
      </label>
    </div>
  );
}
