// A control for each setting of the checks that have no view of their own.
import { settings } from '#backends';
import type { Setting } from '#wasm';
import { DEFAULT_OPTIONS } from '../../workspace/workspace';
import type { ViewProps } from '../view';

const SHOWN = [...settings.overridden, ...settings.predicates] as Setting[];

function Control({ setting, options, setOption }: ViewProps & { setting: Setting }) {
  const { name, label } = setting;
  const value = options[name] ?? DEFAULT_OPTIONS[name];
  if (setting.kind === 'switch') {
    return (
      <label>
        <input
          type="checkbox"
          checked={value === undefined ? setting.default : value === 'true'}
          onChange={(event) => setOption(name, String(event.currentTarget.checked))}
        />
        {label}
      </label>
    );
  }
  return (
    <label>
      {label}
      <input
        type="text"
        placeholder={'default' in setting ? setting.default : undefined}
        value={value ?? ''}
        spellcheck={false}
        autocomplete="off"
        onChange={(event) => setOption(name, event.currentTarget.value)}
      />
    </label>
  );
}

export function CheckOptions(view: ViewProps) {
  return (
    <div class="diff-panel" role="group" aria-label="Checks">
      {SHOWN.map((setting) => (
        <Control key={setting.name} setting={setting} {...view} />
      ))}
    </div>
  );
}
