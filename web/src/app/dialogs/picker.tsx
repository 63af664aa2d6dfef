// A field over a list of choices that typing narrows, worked by the arrow keys and Enter.
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';

export interface Choice {
  key: string;
  title: string;
  detail?: string;
  /** Stands at the end of its row. */
  aside?: ComponentChildren;
  pick: () => void;
}

export function Picker(props: {
  label: string;
  listLabel: string;
  placeholder: string;
  typed: string;
  onType: (typed: string) => void;
  choices: readonly Choice[];
  /** Whether more choices are on their way. They must come after those that there are. */
  isPending?: boolean;
  hint: string;
}) {
  const { choices, isPending } = props;
  const [chosen, setChosen] = useState(0);
  const [isEntered, setEntered] = useState(false);
  const list = useRef<HTMLUListElement>(null);
  const id = useId();
  const at = Math.min(chosen, choices.length - 1);
  useLayoutEffect(() => list.current?.children[at]?.scrollIntoView({ block: 'nearest' }), [at]);
  // Enter may come before the choices for what was typed.
  useLayoutEffect(() => {
    if (!isEntered || (at < 0 && isPending)) return;
    setEntered(false);
    choices[at]?.pick();
  });

  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || event.isComposing) return;
    event.preventDefault();
    if (step === 0) setEntered(true);
    else setChosen((at + step + choices.length) % choices.length || 0);
  };

  return (
    <div class="picker">
      <input
        class="field"
        role="combobox"
        aria-label={props.label}
        aria-expanded={choices.length > 0}
        aria-controls={id}
        aria-activedescendant={at < 0 ? undefined : `${id}-${at}`}
        placeholder={props.placeholder}
        value={props.typed}
        autofocus
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => {
          props.onType(currentTarget.value);
          setChosen(0);
          setEntered(false);
        }}
      />
      <ul
        ref={list}
        id={id}
        role="listbox"
        aria-label={props.listLabel}
        hidden={choices.length === 0}
      >
        {choices.map(({ key, title, detail, aside, pick }, index) => (
          <li
            key={key}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === at}
            onClick={pick}
          >
            <span class="grow">
              {title} <span class="muted">{detail}</span>
            </span>{' '}
            {aside}
          </li>
        ))}
      </ul>
      <p class="muted" role="status">
        {props.hint}
      </p>
    </div>
  );
}
