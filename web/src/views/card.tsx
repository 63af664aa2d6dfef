// What the cards of all views share. A card is an `<article class="detail-card">` with a header and sections.
import type { ComponentChildren } from 'preact';
import './card.css';

export function Section(props: {
  title: string;
  /** Stands after the title. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section aria-label={props.title}>
      <div class="detail-card-title">
        <h3>{props.title}</h3>
        {props.aside}
      </div>
      {props.children}
    </section>
  );
}
