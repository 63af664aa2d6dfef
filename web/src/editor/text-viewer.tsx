// Shows generated text of any length, to read, search, copy and download.
import { EditorState } from '@codemirror/state';
import { EditorView, highlightActiveLine } from '@codemirror/view';
import type { ComponentChildren } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';
import { reading, replaceText } from './extensions';
import { languages, type LanguageName } from '../components/colouring/languages';
import { Toolbar } from '../components/controls';
import { CopyButton, DownloadButton } from '../components/export-buttons';
import { keepScroll, ScrollContext } from '../components/scrolls';

export function TextViewer(props: {
  text: string;
  /** Names the text on the page, and the file that it is saved as. */
  fileName: string;
  language?: LanguageName;
  /** Gives all of the text, if `text` is only its start. */
  whole?: () => Promise<string>;
  /** The line, from 0, that is picked to begin with. */
  line?: number;
  /** Told the line, from 0, whenever the reader picks one. */
  onLine?: (line: number) => void;
  /** More controls for its toolbar. */
  children?: ComponentChildren;
}) {
  const { text, whole, fileName, language = 'c' } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const following = EditorView.updateListener.of(({ state, selectionSet, view }) => {
      if (selectionSet || view.hasFocus) host.current?.toggleAttribute('data-picked', true);
      if (!host.current?.hasAttribute('data-picked')) return;
      latest.current.onLine?.(state.doc.lineAt(state.selection.main.head).number - 1);
    });
    const extensions = [
      reading(language, fileName),
      EditorState.readOnly.of(true),
      props.onLine ? [highlightActiveLine(), following] : [],
    ];
    const created = new EditorView({ parent: host.current ?? undefined, extensions });
    view.current = created;
    return () => created.destroy();
  }, [fileName, languages[language]]);
  useLayoutEffect(() => {
    view.current?.dispatch(replaceText(view.current.state, text));
  }, [text, fileName, languages[language]]);
  const scrolls = useContext(ScrollContext);
  useLayoutEffect(() => {
    const { current: editor } = view;
    if (!editor) return undefined;
    const stop = keepScroll(editor.scrollDOM, scrolls, `text ${fileName}`);
    const { doc } = editor.state;
    if (props.line !== undefined && props.line < doc.lines) {
      const selection = { anchor: doc.line(props.line + 1).from };
      editor.dispatch({ selection, scrollIntoView: !scrolls?.get(`text ${fileName}`) });
    }
    return stop;
  }, [fileName, languages[language]]);

  return (
    <>
      <Toolbar>
        <code class="grow">{fileName}</code>
        {props.children}
        <CopyButton text={whole ?? text} />
        <DownloadButton text={whole ?? text} fileName={fileName} />
      </Toolbar>
      <div ref={host} class="editor" />
    </>
  );
}
