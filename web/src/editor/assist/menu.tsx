// A list under the text that is narrowed by typing: an outline, references or fixes.
import { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Code } from '../../components/code';
import { IconButton } from '../../components/controls';
import type { Choice, Menu, Session } from './session';

const ROW = 24;
/** More than ever fit in the list's height. */
const DRAWN = 16;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 };

const placeOf = ({ entry: { place } }: Choice) =>
  place ? `${place.path.slice(place.path.lastIndexOf('/') + 1)}:${place.start.line + 1}` : '';

/** The menu's own choices that hold the typed text, after the best of those that it searches for. */
function useChoices(menu: Menu, typed: string): [readonly Choice[], isComplete: boolean] {
  const [found, setFound] = useState<{ typed: string; choices: Choice[] }>();
  useEffect(() => {
    if (typed) void menu.search?.(typed).then((choices) => setFound({ typed, choices }));
  }, [menu, typed]);
  const choices = useMemo(() => {
    if (!typed) return menu.choices;
    const text = (choice: Choice) =>
      menu.search
        ? choice.entry.label
        : `${choice.entry.label} ${choice.entry.detail} ${placeOf(choice)}`;
    const own = menu.choices.filter((each) =>
      text(each).toLowerCase().includes(typed.toLowerCase()),
    );
    const key = (choice: Choice) => `${choice.entry.label} ${placeOf(choice)}`;
    const best = found?.typed === typed ? found.choices : [];
    const listed = new Set(best.map(key));
    return [...best, ...own.filter((each) => !listed.has(key(each)))];
  }, [menu, typed, found]);
  return [choices, !menu.search || !typed || found?.typed === typed];
}

export function MenuList({ menu, session }: { menu: Menu; session: Session }) {
  const id = useId();
  const [typed, setTyped] = useState('');
  const [active, setActive] = useState(0);
  const [top, setTop] = useState(0);
  const input = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const [choices, isComplete] = useChoices(menu, typed.trim());
  const [isEntered, setEntered] = useState(false);

  useLayoutEffect(() => {
    setTyped('');
    setActive(Math.max(0, menu.first ?? 0));
    input.current?.focus();
  }, [menu]);
  useLayoutEffect(() => {
    const element = list.current;
    if (!element) return;
    // The rows on either side stay in sight.
    const least = (active + 2) * ROW - element.clientHeight;
    element.scrollTop = Math.min((active - 1) * ROW, Math.max(least, top));
    setTop(element.scrollTop);
  }, [active, choices, session.shown().path]);

  const choose = (position: number) => {
    const choice = choices[position];
    if (!choice) return;
    setActive(position);
    if (!menu.stays) session.closeMenu();
    choice.run();
  };
  // Enter may come before the search has answered.
  useLayoutEffect(() => {
    if (!isEntered || !isComplete) return;
    setEntered(false);
    choose(active);
  }, [isEntered, isComplete]);
  session.step = (by) => choose((active + by + choices.length) % choices.length);
  const onKeyDown = (event: KeyboardEvent) => {
    const step = STEPS[event.key];
    if (step) setActive(Math.max(0, Math.min(choices.length - 1, active + step)));
    else if (event.key === 'Enter') setEntered(true);
    else if (event.key === 'F4') session.step(event.shiftKey ? -1 : 1);
    else if (event.key === 'Escape') session.closeMenu();
    else return;
    event.preventDefault();
  };

  const start = Math.floor(top / ROW);
  const rows = choices.slice(start, start + DRAWN).map((choice, offset) => {
    const [{ kind, label, detail, depth = 0 }, position] = [choice.entry, start + offset];
    const isOwn = !menu.stays && choice.entry.place?.path === session.shown().path;
    return (
      <div
        key={position}
        id={`${id}-${position}`}
        role="option"
        aria-selected={position === active}
        aria-posinset={position + 1}
        aria-setsize={choices.length}
        style={{ top: `${position * ROW}px`, '--depth': typed ? 0 : depth }}
        onClick={() => choose(position)}
      >
        {!detail && <span class="muted">{kind}</span>}
        <span class="grow">{detail ? <Code text={detail} /> : label}</span>
        <span class="place">{isOwn ? placeOf(choice).split(':').at(-1) : placeOf(choice)}</span>
      </div>
    );
  });
  const isDrawn = active >= start && active < start + rows.length;
  return (
    <div class="assist-menu" onKeyDown={onKeyDown}>
      <div class="assist-menu-head">
        <b>{menu.title}</b>
        <input
          ref={input}
          role="combobox"
          aria-label={menu.title}
          aria-expanded="true"
          aria-controls={id}
          aria-activedescendant={isDrawn ? `${id}-${active}` : undefined}
          placeholder={menu.search ? 'Find a class or def in any file' : 'Filter'}
          value={typed}
          spellcheck={false}
          autocomplete="off"
          autocapitalize="off"
          onInput={(event) => {
            setTyped(event.currentTarget.value);
            setActive(0);
          }}
        />
        <IconButton icon="close" label="Close list" onClick={() => session.closeMenu()} />
      </div>
      <div
        ref={list}
        id={id}
        role="listbox"
        aria-label={menu.title}
        tabIndex={-1}
        onScroll={(event) => setTop(event.currentTarget.scrollTop)}
      >
        <div role="none" style={{ height: `${choices.length * ROW}px` }}>
          {rows}
        </div>
      </div>
      {choices.length === 0 && isComplete && <p class="muted">Nothing matches.</p>}
    </div>
  );
}
