// Defines <tdlab-playground>, which shows its own content until it nears the viewport and is live.
// This is part of the loader, so it imports nothing.

export const TAG = 'tdlab-playground';

/** What the element needs of the script that is loaded later. */
export interface Live {
  setNear(element: Element, isNear: boolean, playground: string | undefined): Promise<void>;
  release(element: Element): void;
}

const DORMANT = `:host { display: block } :host([hidden]) { display: none }
  .plain { display: block; overflow-x: auto; white-space: pre; font-family: monospace }`;

export function whenParsed(work: () => void): void {
  if (document.readyState === 'loading') addEventListener('DOMContentLoaded', work, { once: true });
  else work();
}

/** `playground` is the address of the full playground, if it is known. */
export function define(load: () => Promise<Live>, playground?: string): void {
  if (customElements.get(TAG)) return;
  const dormant = new CSSStyleSheet();
  dormant.replaceSync(DORMANT);
  let loaded: Promise<Live> | undefined;
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting) loaded ??= load();
        loaded
          ?.then((live) => live.setNear(target, isIntersecting, playground))
          .catch((error: unknown) => {
            loaded = undefined;
            console.warn('tdlab: this block stays as it is:', target, error);
          });
      }
    },
    { rootMargin: '400px' },
  );

  customElements.define(
    TAG,
    class extends HTMLElement {
      readonly #slot = document.createElement('slot');

      constructor() {
        super();
        const shadow = this.attachShadow({ mode: 'open' });
        shadow.adoptedStyleSheets = [dormant];
        shadow.append(this.#slot);
      }

      connectedCallback() {
        whenParsed(() => {
          this.#slot.classList.toggle('plain', !this.firstElementChild);
          if (this.isConnected) watcher.observe(this);
        });
      }

      disconnectedCallback() {
        watcher.unobserve(this);
        loaded?.then((live) => live.release(this)).catch(() => undefined);
      }
    },
  );
}
