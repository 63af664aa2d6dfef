// What is drawn into the text: arguments' names, counts of records, and the marks for folding.
// Each moves with the edits until core's next answer replaces it.
import { foldGutter, foldService } from '@codemirror/language';
import { setDiagnosticsEffect } from '@codemirror/lint';
import {
  countColumn,
  StateEffect,
  StateField,
  type EditorState,
  type Range,
} from '@codemirror/state';
import {
  Decoration,
  EditorView,
  ViewPlugin,
  WidgetType,
  type DecorationSet,
} from '@codemirror/view';
import { signal } from '@preact/signals';
import { counted } from '../../components/controls';
import { quoted } from '../../engine/query';
import { offsetIn } from '../text';
import type { Session } from './session';

const AFTER_TYPING_MS = 300;
const AFTER_SCROLLING_MS = 40;
const HINTS_KEY = 'tdlab.hints';

function layer() {
  const replace = StateEffect.define<Range<Decoration>[]>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(marks, { effects, changes }) {
      for (const effect of effects)
        if (effect.is(replace)) return Decoration.set(effect.value, true);
      return marks.map(changes);
    },
  });
  return { replace, field };
}

const [hints, counts, folds] = [layer(), layer(), layer()];

/** Its words are drawn by a style, so that they are no part of the text for copying or reading aloud. */
class Label extends WidgetType {
  constructor(
    readonly text: string,
    /** Set on a link: the lines, from the label's own, that name its records. */
    readonly link?: { lines: number[]; session: Session },
  ) {
    super();
  }

  override eq(other: Label): boolean {
    return other.text === this.text && String(other.link?.lines) === String(this.link?.lines);
  }

  follow(offset: number): void {
    if (!this.link) return;
    const { lines, session } = this.link;
    const { path, host } = session.shown();
    const own = session.view.state.doc.lineAt(offset).number;
    host.showRecords?.(lines.map((line) => `from:${quoted(path)}:${own + line}`).join(' | '));
  }

  toDOM(view: EditorView): HTMLElement {
    const element = document.createElement(this.link ? 'button' : 'span');
    element.className = this.link ? 'assist-count' : 'assist-hint';
    element.dataset.label = this.text;
    if (this.link) {
      Object.assign(element, { tabIndex: -1, ariaLabel: `Show ${this.text}` });
      element.onclick = () => this.follow(view.posAtDOM(element));
    }
    return element;
  }

  override ignoreEvent(): boolean {
    return this.link !== undefined;
  }
}

/** The link to records on the line of an offset. */
export function countAt(state: EditorState, offset: number) {
  const { from, to } = state.doc.lineAt(offset);
  const mark = state.field(counts.field).iter(from);
  const label = (mark.value?.spec as { widget?: Label } | undefined)?.widget;
  return label && mark.from <= to
    ? { text: label.text, follow: () => label.follow(to) }
    : undefined;
}

function wereHintsShown(): boolean {
  try {
    return localStorage.getItem(HINTS_KEY) !== 'off';
  } catch {
    return true;
  }
}

export const showsHints = signal(wereHintsShown());

export function toggleHints(session: Session): void {
  showsHints.value = !showsHints.value;
  void refreshHints(session);
  try {
    localStorage.setItem(HINTS_KEY, showsHints.value ? 'on' : 'off');
  } catch {
    // Where storage is blocked, the choice lasts for this visit.
  }
}

/** A hint's width in the text's characters: its own are smaller, and it has a margin. */
const widthOfHint = (label: string) => 0.84 * label.length + 1.25;

/** Tells whether a line has room for one more hint. None may push the text or its count out of sight. */
function roomIn(view: EditorView): (offset: number, label: string) => boolean {
  const { state, scrollDOM, contentDOM, defaultCharacterWidth } = view;
  const columns = (scrollDOM.clientWidth - contentDOM.offsetLeft) / defaultCharacterWidth - 2;
  const taken = new Map<number, number>();
  return (offset, label) => {
    const { number, text } = state.doc.lineAt(offset);
    const count = countAt(state, offset);
    const bare = countColumn(text, state.tabSize) + (count ? count.text.length + 2 : 0);
    const width = (taken.get(number) ?? bare) + widthOfHint(label);
    taken.set(number, width);
    return width <= columns;
  };
}

async function refreshHints(session: Session): Promise<void> {
  const { view } = session;
  const { from, to } = view.viewport;
  const entries = showsHints.value ? (await session.ask('hints', from, to))?.entries : [];
  const hasRoom = roomIn(view);
  const marks = entries?.flatMap(({ label: name, place }) => {
    if (!place || !showsHints.value) return [];
    const [label, offset] = [`${name}:`, offsetIn(view.state.doc, place.start)];
    if (!hasRoom(offset, label)) return [];
    return Decoration.widget({ widget: new Label(label), side: -1 }).range(offset);
  });
  if (marks) view.dispatch({ effects: hints.replace.of(marks) });
}

async function refreshCounts(session: Session): Promise<void> {
  const { view } = session;
  const made = session.shown().host.showRecords && (await session.ask('counts'));
  if (!made) return;
  const marks = made.map(({ line, count, origins }) => {
    const lines = origins.map((origin) => origin - line);
    const widget = new Label(counted(count, 'record'), { lines, session });
    const end = offsetIn(view.state.doc, { line, column: Infinity });
    return Decoration.widget({ widget, side: 1 }).range(end);
  });
  view.dispatch({ effects: counts.replace.of(marks) });
}

const FOLD = Decoration.mark({});

async function refreshFolds(session: Session): Promise<void> {
  const places = await session.ask('folds');
  if (!places) return;
  const { doc } = session.view.state;
  const marks = places.flatMap(({ start, end }) => {
    const [from, to] = [offsetIn(doc, { ...start, column: Infinity }), offsetIn(doc, end)];
    return from < to ? FOLD.range(from, to) : [];
  });
  session.view.dispatch({ effects: folds.replace.of(marks) });
}

const folding = [
  folds.field,
  foldService.of((state, start, end) => {
    let farthest = end;
    state.field(folds.field).between(start, end, (from, to) => {
      if (from >= start) farthest = Math.max(farthest, to);
    });
    return farthest > end ? { from: end, to: farthest } : null;
  }),
  foldGutter({
    foldingChanged: ({ startState, state }) =>
      startState.field(folds.field, false) !== state.field(folds.field),
    markerDOM(isOpen) {
      const marker = document.createElement('span');
      marker.className = isOpen ? 'assist-fold' : 'assist-fold assist-folded';
      marker.title = isOpen ? 'Fold' : 'Unfold';
      return marker;
    },
  }),
];

export const marks = (session: Session) => [
  [hints, counts].map(({ field }) => [field, EditorView.decorations.from(field)]),
  folding,
  ViewPlugin.define((view) => {
    const due = new Set([refreshFolds, refreshCounts]);
    const refresh = () => {
      if (!session.hasResults) return;
      for (const each of [...due, refreshHints]) void each(session);
      due.clear();
    };
    let timer = setTimeout(refresh);
    const refreshSoon = () => {
      clearTimeout(timer);
      timer = setTimeout(refresh, due.size > 0 ? AFTER_TYPING_MS : AFTER_SCROLLING_MS);
    };
    // Another width has room for other hints.
    const resizing = new ResizeObserver(refreshSoon);
    resizing.observe(view.scrollDOM);
    return {
      update({ docChanged, viewportMoved, transactions }) {
        // Problems are set whenever an evaluation ends.
        const isEvaluated = transactions.some(({ effects }) =>
          effects.some((effect) => effect.is(setDiagnosticsEffect)),
        );
        if (!docChanged && !viewportMoved && !isEvaluated) return;
        if (docChanged || isEvaluated) due.add(refreshFolds).add(refreshCounts);
        refreshSoon();
      },
      destroy() {
        clearTimeout(timer);
        resizing.disconnect();
      },
    };
  }),
];
