// Brings elements to life. The loader imports this when the first block nears the viewport.
import '../styles/base.css';
import { signal } from '@preact/signals';
import { render } from 'preact';
import { Prose } from '../components/code';
import { Callout } from '../components/controls';
import { Block } from './block';
import { connect, Unreachable } from './connect';
import { Mistake, type Example } from './example';
import { exampleOf } from './page';
import { Session } from './session';
import { sheet } from './styles';
import { followTheme, pageTheme } from './theme';
import './embed.css';

interface Mounted {
  isNear: boolean;
  session?: Session;
  frame?: HTMLElement;
}

const mounted = new WeakMap<Element, Mounted>();
/** The elements for which the module could not be fetched, each with its playground. */
const stranded = new Map<Element, string | undefined>();

/** Adds the element in which all is drawn, out of the reach of the page's styles and shortcuts. */
function addFrame(shadow: ShadowRoot): HTMLElement {
  if (!shadow.adoptedStyleSheets.includes(sheet)) {
    shadow.adoptedStyleSheets = [...shadow.adoptedStyleSheets, sheet];
  }
  const frame = shadow.appendChild(document.createElement('div'));
  frame.className = 'frame';
  // Documentation sites turn the page on an arrow, and start a search on `s` or `/`.
  for (const kind of ['keydown', 'keypress', 'keyup']) {
    frame.addEventListener(kind, (event) => event.stopPropagation());
  }
  return frame;
}

/** Whether the text evaluates without an error. */
async function isValid({ project }: Session): Promise<boolean> {
  let stop = (): void => undefined;
  await new Promise<void>((resolve) => {
    stop = project.value.state.subscribe(
      ({ activity }) => activity.kind !== 'working' && resolve(),
    );
  });
  stop();
  return project.value.state.value.good !== undefined;
}

/** Draws an example, unless it is optional and fails. */
export async function show(shadow: ShadowRoot, example: Example, playground: string | undefined) {
  const session = new Session(example, await connect());
  if (example.isOptional && !(await isValid(session))) {
    session.close();
    return {};
  }
  const theme = example.theme === 'auto' ? followTheme(shadow.host) : signal(example.theme);
  const frame = addFrame(shadow);
  render(<Block {...{ session, theme, playground }} />, frame);
  return { session, frame };
}

/** Tells of a mistake in the options, or of a module that did not come and that `retry` asks for again. */
export function showMistake(shadow: ShadowRoot, error: unknown, retry?: () => void): HTMLElement {
  const frame = addFrame(shadow);
  const message = error instanceof Error ? error.message : String(error);
  render(
    <div class="block" data-theme={pageTheme(shadow.host)}>
      <Callout tone="warning">
        This example is not live: <Prose text={message} />{' '}
        {error instanceof Unreachable && (
          <button type="button" class="link" onClick={retry}>
            Try again
          </button>
        )}
      </Callout>
    </div>,
    frame,
  );
  return frame;
}

function showOriginal(element: Element, isShown: boolean): void {
  element.shadowRoot?.querySelector('slot')?.toggleAttribute('hidden', !isShown);
}

function retryStranded(): void {
  for (const [element, playground] of [...stranded]) {
    const state = mounted.get(element);
    if (state) unmount(state);
    mounted.delete(element);
    stranded.delete(element);
    void setNear(element, state?.isNear ?? false, playground);
  }
}

async function mount(element: Element, state: Mounted, playground: string | undefined) {
  const shadow = element.shadowRoot;
  if (!shadow) return;
  const read = connect().then((connection) => exampleOf(element, connection));
  const example = await read.catch((error: unknown) => {
    if (error instanceof Unreachable) stranded.set(element, playground);
    else if (!(error instanceof Mistake)) throw error;
    state.frame = showMistake(shadow, error, retryStranded);
    return 'skipped' as const;
  });
  if (example === 'hidden') element.toggleAttribute('hidden', true);
  if (typeof example === 'string') return;
  Object.assign(
    state,
    await show(shadow, example, element.getAttribute('playground') ?? playground),
  );
  if (mounted.get(element) === state) showOriginal(element, !state.session);
  else unmount(state);
}

function unmount({ session, frame }: Mounted): void {
  session?.close();
  if (frame) render(null, frame);
  frame?.remove();
}

export async function setNear(element: Element, isNear: boolean, playground: string | undefined) {
  const known = mounted.get(element);
  const state = known ?? { isNear };
  state.isNear = isNear;
  if (!known && isNear && element.isConnected) {
    mounted.set(element, state);
    await mount(element, state, playground).catch((error: unknown) => {
      mounted.delete(element);
      throw error;
    });
  }
  if (state.session) state.session.isNear.value = state.isNear;
}

/** Frees what an element holds, unless it has only been moved. Its edits are kept. */
export function release(element: Element): void {
  const state = mounted.get(element);
  if (!state || element.isConnected) return;
  mounted.delete(element);
  stranded.delete(element);
  unmount(state);
  showOriginal(element, true);
}
