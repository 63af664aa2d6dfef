// The source editor. Each file keeps its own history, selection and scroll position.
import { isolateHistory } from '@codemirror/commands';
import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { Annotation, EditorState, StateEffect, type Text } from '@codemirror/state';
import { EditorView, type ViewUpdate } from '@codemirror/view';
import { render } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Place, Problem } from '#wasm';
import { isTemplate } from '../workspace/paths';
import type { Assistance } from './assist';
import type { AssistHost } from './assist/session';
import { editing, nonce, replaceText } from './extensions';
import { ProblemDetails, type ProblemActions } from './problem';
import { applyChanges, offsetIn } from './text';

interface Props {
  path: string;
  /** Tells the file from others, if its path does not: a renamed file keeps its key. */
  fileKey?: string;
  text: string;
  readOnly: boolean;
  onEdit: (path: string, text: string) => void;
  /** Told the cursor's line, from 0, whenever the cursor moves. */
  onCursor: (path: string, line: number) => void;
  /** The problems of exactly this text. While undefined, the marks stay and move with the edits. */
  problems: readonly Problem[] | undefined;
  actions: ProblemActions;
  /** A place to select and scroll to. Each new object is shown once. */
  target: Place | undefined;
  /** Turns on hover, completion, navigation and the rest, whose script is fetched when it is needed. */
  assist?: AssistHost;
}

interface Open {
  path: string;
  readOnly: boolean;
  /** The file's text with its own line ends. */
  text: string;
  state: EditorState;
  scroll?: StateEffect<unknown>;
  isAssisted?: boolean;
}

/** Marks a change that came from outside the editor, and so is not reported back. */
const external = Annotation.define<true>();

function severityOf({ severity, code }: Problem): Diagnostic['severity'] {
  if (severity !== 'note') return severity;
  return code === 'always-overridden' ? 'hint' : 'info';
}

function marks(doc: Text, latest: { current: Props }): Diagnostic[] {
  const { path, problems = [] } = latest.current;
  return problems.flatMap((problem) => {
    const place = [problem.place, problem.cause].find((each) => each?.path === path);
    if (!place) return [];
    const renderMessage = () => {
      const host = document.createElement('div');
      render(<ProblemDetails problem={problem} actions={latest.current.actions} />, host);
      return host;
    };
    return {
      from: offsetIn(doc, place.start),
      to: offsetIn(doc, place.end),
      severity: severityOf(problem),
      message: problem.message,
      renderMessage,
    };
  });
}

/** A list that opens under the text must not cover the line being typed. */
function keepCursorInSight(editor: EditorView): ResizeObserver {
  let bottomBefore = 0;
  const observer = new ResizeObserver(() => {
    const { head } = editor.state.selection.main;
    const { bottom } = editor.scrollDOM.getBoundingClientRect();
    const cursor = editor.dom.matches(':focus-within') && editor.coordsAtPos(head);
    if (cursor && cursor.bottom > bottom && cursor.top < bottomBefore) {
      editor.dispatch({ effects: EditorView.scrollIntoView(head) });
    }
    bottomBefore = bottom;
  });
  observer.observe(editor.scrollDOM);
  return observer;
}

export function Editor(props: Props) {
  const { path, fileKey = path, text, readOnly, problems, target } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const files = useRef(new Map<string, Open>()).current;
  const shown = useRef<Open>(null);
  const revealed = useRef<Place>(undefined);
  const latest = useRef(props);
  latest.current = props;

  const onUpdate = (update: ViewUpdate) => {
    const file = shown.current;
    if (!file) return;
    file.state = update.state;
    if (update.selectionSet) {
      const { doc, selection } = update.state;
      latest.current.onCursor(file.path, doc.lineAt(selection.main.head).number - 1);
    }
    if (!update.docChanged || update.transactions.some((each) => each.annotation(external))) return;
    file.text = applyChanges(file.text, update.startState.doc, update.changes, update.state.doc);
    latest.current.onEdit(file.path, file.text);
  };

  useLayoutEffect(() => {
    const created = new EditorView({ parent: host.current ?? undefined, extensions: nonce });
    view.current = created;
    const observer = keepCursorInSight(created);
    return () => {
      observer.disconnect();
      created.destroy();
    };
  }, []);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const extensions = () => [editing(path, readOnly), EditorView.updateListener.of(onUpdate)];
    let file = files.get(fileKey);
    if (file?.readOnly !== readOnly) {
      const state = EditorState.create({ doc: text, extensions: extensions() });
      file = { path, readOnly, text, state };
      files.set(fileKey, file);
    }
    if (file !== shown.current) {
      if (shown.current) shown.current.scroll = editor.scrollSnapshot();
      shown.current = file;
      editor.setState(file.state);
      editor.dispatch({ effects: file.scroll ?? EditorView.scrollIntoView(0) });
    }
    if (file.path !== path) {
      // This keeps the history, and drops the features that were added.
      Object.assign(file, { path, isAssisted: false });
      editor.dispatch({ effects: StateEffect.reconfigure.of(extensions()) });
    }
    if (file.text !== text) {
      file.text = text;
      const annotations = [external.of(true), isolateHistory.of('full')];
      editor.dispatch({ ...replaceText(editor.state, text), annotations });
    }
  }, [path, fileKey, text, readOnly]);

  // The first result goes before the script of the features, unless the user turns to the editor first.
  const [isTouched, setTouched] = useState(false);
  const [assistance, setAssistance] = useState<Assistance>();
  const isWanted = useRef(false);
  isWanted.current ||= isTouched || (problems !== undefined && !props.assist?.waitsForUser);
  const hosting = isWanted.current ? props.assist : undefined;
  useEffect(() => {
    const editor = view.current;
    if (!editor || !hosting) return;
    const current = () => {
      const { assist: host = hosting, problems, actions } = latest.current;
      const { path, text } = shown.current ?? latest.current;
      return { host, path, text, problems, actions };
    };
    // Offline and with no copy of the script, the text can still be edited.
    const loading = import('./assist').then(
      ({ assist }) => assist(editor, current),
      () => undefined,
    );
    void loading.then(setAssistance);
    return () => void loading.then((loaded) => loaded?.destroy());
  }, [hosting !== undefined]);

  useLayoutEffect(() => {
    const file = shown.current;
    // The features know only TableGen.
    if (!assistance || !file || file.isAssisted || isTemplate(path)) return;
    file.isAssisted = true;
    view.current?.dispatch({ effects: StateEffect.appendConfig.of(assistance.extension) });
  }, [path, fileKey, readOnly, assistance]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (problems) editor?.dispatch(setDiagnostics(editor.state, marks(editor.state.doc, latest)));
  }, [path, problems]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || target?.path !== path || target === revealed.current) return;
    revealed.current = target;
    const anchor = offsetIn(editor.state.doc, target.start);
    editor.dispatch({
      selection: { anchor, head: offsetIn(editor.state.doc, target.end) },
      effects: EditorView.scrollIntoView(anchor, { y: 'center' }),
    });
    editor.focus();
  }, [path, target]);

  return (
    <div
      ref={host}
      class="editor"
      onFocusIn={() => setTouched(true)}
      onPointerEnter={() => props.assist?.waitsForUser && setTouched(true)}
    />
  );
}
