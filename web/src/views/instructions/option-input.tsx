// A labelled box of text whose value is an option of the workspace.
import type { ViewProps } from '../view';

interface Props extends Pick<ViewProps, 'options' | 'setOption'> {
  option: string;
  label: string;
  placeholder: string;
}

export function OptionInput({ options, setOption, option, label, placeholder }: Props) {
  return (
    <label class="filter machine-input">
      <span>{label}</span>
      <input
        type="text"
        class="mono"
        value={options[option] ?? ''}
        placeholder={placeholder}
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        onInput={(event) => setOption(option, event.currentTarget.value)}
      />
    </label>
  );
}
