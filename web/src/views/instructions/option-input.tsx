// A labelled box of text whose value is an option of the workspace.
import { useText } from '../state';

interface Props {
  option: `instructions.${string}`;
  label: string;
  placeholder: string;
}

export function OptionInput({ option, label, placeholder }: Props) {
  const [text, setText] = useText(option);
  return (
    <label class="filter machine-input">
      <span>{label}</span>
      <input
        type="text"
        class="mono"
        value={text}
        placeholder={placeholder}
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        onInput={(event) => setText(event.currentTarget.value)}
      />
    </label>
  );
}
