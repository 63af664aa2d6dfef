// The playground's layout: the source beside its results, between a header and a status line.
import { useEffect, useState } from 'preact/hooks';
import { IconButton, Segmented } from '../components/controls';
import { dropped } from '../workspace/chosen';
import { ExplanationDialog } from './explanation';
import { FileNameDialog } from './file-name';
import { GalleryDialog } from './gallery';
import { Header } from './header';
import type { Playground } from './playground';
import { ResultsPane } from './results-pane';
import { SourcePane } from './source-pane';
import { Split } from './split';
import { StatusLine } from './status-line';
import './app.css';

/** Takes files dropped anywhere on the page. Returns whether some are being dragged over it. */
function useDroppedFiles(playground: Playground): boolean {
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const listeners = new AbortController();
    // Capturing keeps the editor from inserting a dropped file as text.
    const options = { capture: true, signal: listeners.signal };
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        if (type === 'dragenter') setDepth((depth) => depth + 1);
        if (type === 'dragleave') setDepth((depth) => depth - 1);
        if (type !== 'drop') return;
        setDepth(0);
        void playground.addFiles(dropped(event.dataTransfer));
      };
      addEventListener(type, listener, options);
    }
    return () => listeners.abort();
  }, [playground]);
  return depth > 0;
}

function Dialogs({ playground }: { playground: Playground }) {
  const dialog = playground.dialog.value;
  const shared = { playground, onClose: () => (playground.dialog.value = undefined) };
  switch (dialog?.kind) {
    case 'gallery':
      return <GalleryDialog {...shared} />;
    case 'explanation':
      return <ExplanationDialog {...shared} code={dialog.code} />;
    case 'file-name':
      return <FileNameDialog {...shared} renaming={dialog.renaming} />;
    case undefined:
      return null;
  }
}

function NoticeBar({ playground }: { playground: Playground }) {
  const notice = playground.notice.value;
  const dismiss = () => (playground.notice.value = undefined);
  if (!notice) return null;
  const { text, action } = notice;
  const act = () => {
    dismiss();
    action?.run();
  };
  return (
    <div class="notice" role="alert">
      <span>{text}</span>
      {action && (
        <button type="button" class="button" onClick={act}>
          {action.label}
        </button>
      )}
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </div>
  );
}

export function App({ playground }: { playground: Playground }) {
  const dragging = useDroppedFiles(playground);
  const { pane } = playground;
  return (
    <div class="app" data-pane={pane.value}>
      <Header playground={playground} />
      <Split>
        <SourcePane playground={playground} />
        <ResultsPane playground={playground} />
      </Split>
      <footer class="footer">
        <Segmented
          label="Pane"
          options={[
            { value: 'source', label: 'Source' },
            { value: 'results', label: 'Results' },
          ]}
          value={pane.value}
          onChange={(value) => (pane.value = value)}
        />
        <StatusLine playground={playground} />
      </footer>
      <NoticeBar playground={playground} />
      <Dialogs playground={playground} />
      {dragging && (
        <div class="drop-zone">Drop .td files, or a folder of them. They stay in this browser.</div>
      )}
    </div>
  );
}
