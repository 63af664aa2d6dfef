// Shows generated text of any length, to read, search, copy and download.
import { EditorState } from '@codemirror/state';
import { EditorView, highlightActiveLine } from '@codemirror/view';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { reading, replaceText } from './extensions';
import { languages, type LanguageName } from '../components/colouring/languages';
import { Toolbar } from '../components/controls';
import { CopyButton, DownloadButton } from '../components/export-buttons';

export function TextViewer(props: {
  text: string;
  /** Names the text on the page, and the file that it is saved as. */
  fileName: string;
  language?: LanguageName;
  /** Gives all of the text, if `text` is only its start. */
  whole?: () => Promise<string>;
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
