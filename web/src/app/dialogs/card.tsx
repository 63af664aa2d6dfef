// A large button with a title and a description, in a list of such.
import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from '../../components/icon';

export function Card(props: {
  title: string;
  icon?: IconName;
  isCurrent?: boolean;
  example?: string;
  onClick: () => void;
  /** A small button in its corner. */
  corner?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <li>
      <button
        type="button"
        class="card"
        data-example={props.example}
        aria-current={props.isCurrent}
        onClick={props.onClick}
      >
        <b>
          {props.icon && <Icon name={props.icon} />}
          {props.title}
        </b>
        <span>{props.children}</span>
      </button>
      {props.corner}
    </li>
  );
}
