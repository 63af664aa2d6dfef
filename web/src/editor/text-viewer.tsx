// Shows generated text of any length, to read, search, copy and download.
import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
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
  /** More controls for its toolbar. */
  children?: ComponentChildren;
}) {
  const { text, fileName, language = 'c' } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);

  useLayoutEffect(() => {
    const extensions = [reading(language, fileName), EditorState.readOnly.of(true)];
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
        <CopyButton text={text} />
        <DownloadButton text={text} fileName={fileName} />
      </Toolbar>
      <div ref={host} class="editor" />
    </>
  );
}
