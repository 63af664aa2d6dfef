// What a view shows, kept in options named `VIEW.name`, so that it outlasts the view and goes into links.
//
// Options may come from anyone's link. One that is not of the kind that is asked for counts as not set.
import { createContext, type ComponentChildren, type ComponentType } from 'preact';
import { useContext, useMemo, useRef } from 'preact/hooks';
import { ScrollContext, Scrolls } from '../components/scrolls';
import { isObject } from '../workspace/document';
import type { ViewProps } from './view';

interface State extends Pick<ViewProps, 'options' | 'setOption'> {
  /** The id of the view that is being drawn. */
  view: string;
  /** The options with all that has been set since they were drawn. */
  newest: () => ViewProps['options'];
}

const StateContext = createContext<State>({
  view: '',
  options: {},
  setOption: () => undefined,
  newest: () => ({}),
});

/** How far things are scrolled is no part of a link, and lasts as long as the project. */
const scrollsOf = new WeakMap<object, Map<string, Scrolls>>();

function scrollsIn(project: object, view: string): Scrolls {
  const byView = scrollsOf.get(project) ?? new Map<string, Scrolls>();
  const scrolls = byView.get(view) ?? new Scrolls();
  scrollsOf.set(project, byView.set(view, scrolls));
  return scrolls;
}

/** Gives all the parts of a view the hooks below. */
export function withState(view: string, View: ComponentType<ViewProps>): ComponentType<ViewProps> {
  return function Stateful(props: ViewProps) {
    const { options, results } = props;
    const latest = useRef(props);
    latest.current = props;
    const state = useMemo(() => {
      let newest = options;
      const setOption = (key: string, value: string) => {
        if ((newest[key] ?? '') === value) return;
        newest = { ...newest, [key]: value };
        latest.current.setOption(key, value);
      };
      return { view, options, setOption, newest: () => newest };
    }, [options]);
    return (
      <StateContext.Provider value={state}>
        <ScrollContext.Provider value={scrollsIn(results.project, view)}>
          <View {...props} />
        </ScrollContext.Provider>
      </StateContext.Provider>
    );
  };
}

export const useViewId = () => useContext(StateContext).view;

type Key = `${string}.${string}`;
type Kept<T> = [value: T, set: (value: T) => void];
type Is<T> = (value: unknown) => value is T;

export const isText = (value: unknown) => typeof value === 'string';
export const isSwitch = (value: unknown) => typeof value === 'boolean';

/** Whether it is a whole number that the engine can take as a place in a list. */
export const isIndex = (value: unknown): value is number =>
  typeof value === 'number' && value >>> 0 === value;

export const isListOf =
  <T,>(is: Is<T>) =>
  (value: unknown): value is T[] =>
    Array.isArray(value) && value.every(is);

export const isTableOf =
  <T,>(is: Is<T>) =>
  (value: unknown): value is Record<string, T> =>
    isObject(value) && Object.values(value).every(is);

function read<T>(json: string | undefined, is: Is<T>): T | undefined {
  try {
    const value: unknown = json ? JSON.parse(json) : undefined;
    return is(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** A text, which is empty until it is set. */
export function useText(key: Key): Kept<string> {
  const { options, setOption } = useContext(StateContext);
  return [options[key] ?? '', (text) => setOption(key, text)];
}

/** One of a few words, which is the first until it is set. */
export function useChoice<const T extends string>(key: Key, words: readonly [T, ...T[]]): Kept<T> {
  const [text, setText] = useText(key);
  return [words.find((word) => word === text) ?? words[0], setText];
}

/** Any other value, which is stored as JSON. */
export function useValue<T>(key: Key, is: Is<T>): Kept<T | undefined> {
  const [json, setJson] = useText(key);
  const value = useMemo(() => read(json, is), [json]);
  return [value, (value) => setJson(value === undefined ? '' : JSON.stringify(value))];
}

/** A value that is true only of its `subject`, as a step is of one field. Only the last subject's is kept. */
export function useValueOf<T>(subject: string, key: Key, is: Is<T>): Kept<T | undefined> {
  const [pair, setPair] = useValue(key, (it): it is unknown[] => Array.isArray(it));
  const [owner, value] = pair ?? [];
  return [
    owner === subject && is(value) ? value : undefined,
    (value) => setPair(value === undefined ? undefined : [subject, value]),
  ];
}

/** So many of a view's parts are remembered as opened or closed; the latest. */
const MOST_PARTS = 200;

const partsIn = (json: string | undefined) =>
  new Map(Object.entries(read(json, isTableOf(isSwitch)) ?? {}));

/** The parts of the view that the user has opened or closed, by names that are unique within it. */
export function useParts() {
  const { view, options, setOption, newest } = useContext(StateContext);
  const key = `${view}.open`;
  const parts = useMemo(() => partsIn(options[key]), [options[key]]);
  const setOpen = (part: string, isOpen: boolean) => {
    const others = [...partsIn(newest()[key])].filter(([name]) => name !== part);
    const kept = [...others, [part, isOpen] as const].slice(-MOST_PARTS);
    setOption(key, JSON.stringify(Object.fromEntries(kept)));
  };
  return { isOpen: (part: string) => parts.get(part), setOpen };
}

/** Whether one such part is open. */
export function useOpen(part: string, isUsuallyOpen = false): Kept<boolean> {
  const { isOpen, setOpen } = useParts();
  return [isOpen(part) ?? isUsuallyOpen, (open) => setOpen(part, open)];
}

/** A `<details>` that stays as the user left it. */
export function Details(props: { part: string; class?: string; children: ComponentChildren }) {
  const [isOpen, setOpen] = useOpen(props.part);
  return (
    <details
      class={props.class}
      open={isOpen}
      onToggle={({ currentTarget: { open } }) => open !== isOpen && setOpen(open)}
    >
      {props.children}
    </details>
  );
}
