// The playground's layout: files, source and results side by side, between a header and a status line.
import { useEffect, useState } from 'preact/hooks';
import { Segmented } from '../components/controls';
import { isMac } from '../components/keys';
import { lazy } from '../components/lazy';
import { originName } from '../workspace/workspace';
import { act } from './act';
import { NoticeBar } from './banners';
import { commandsOf } from './commands';
import { Divider, useSize } from './divider';
import { Header } from './header';
import type { Playground } from './playground';
import { openViews } from './results/choice';
import { ResultsPane } from './results/results-pane';
import { SourcePane } from './source-pane';
import { StatusLine } from './status-line';
import { Welcome } from './welcome';
import './app.css';
import './messages.css';

function DialogFailure({ playground }: { playground: Playground }) {
  useEffect(() => {
    const action = { label: 'Reload', run: () => location.reload() };
    playground.dialog.value = undefined;
    playground.notice.value = {
      text: 'That part of tdlab could not be loaded. You may be offline.',
      action,
    };
  });
  return null;
}

const Dialogs = lazy(async () => (await import('./dialogs')).Dialogs, DialogFailure);
const FilesPane = lazy(async () => (await import('./tree/files-pane')).FilesPane);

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
        // These can be had only while the event lasts.
        const entries = [...event.dataTransfer.items].flatMap((it) => it.webkitGetAsEntry() ?? []);
        const files = [...event.dataTransfer.files];
        void act(playground, (it) => it.addDropped(playground, entries, files));
      };
      addEventListener(type, listener, options);
    }
    return () => listeners.abort();
  }, [playground]);
  return depth > 0;
}

/** Whether keys go to something that has an undo of its own, or that covers the workspace. */
const isTyping = ({ target }: KeyboardEvent) =>
  target instanceof Element &&
  target.closest('[contenteditable=true], input:not([type=checkbox]), textarea, dialog') !== null;

function useShortcuts(playground: Playground): void {
  useEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const { ctrlKey, metaKey, altKey, shiftKey, key } = event;
      if (!(isMac ? metaKey : ctrlKey) || altKey) return;
      const pressed = `Mod+${shiftKey ? 'Shift+' : ''}${key.toUpperCase()}`;
      const command = Object.values(commandsOf(playground)).find((it) =>
        it.keys?.includes(pressed),
      );
      if (!command || (command.yieldsToTyping && isTyping(event))) return;
      event.preventDefault();
      event.stopPropagation();
      command.run();
    };
    // Capturing, since the editor would take a key with Shift for the same without.
    addEventListener('keydown', listener, true);
    return () => removeEventListener('keydown', listener, true);
  }, [playground]);
}

export function App({ playground }: { playground: Playground }) {
  const { pane, workspace, dialog, hasTree } = playground;
  const dragging = useDroppedFiles(playground);
  const hasOrigin = originName(workspace) !== undefined;
  // A match that is shown must not take its list away.
  useEffect(() => {
    if (playground.search.value) playground.wantsTree.value = true;
  }, [playground.search.value]);
  const tree = useSize('tree', { least: 140, usual: 232, most: 480, step: 20 });
  // LLVM's sources are 80 columns wide.
  const alone = useSize('split', { least: 20, usual: hasOrigin ? 57 : 50, most: 80, step: 4 });
  const paired = useSize('split.paired', { least: 20, usual: 36, most: 80, step: 4 });
  const split = openViews(workspace).second ? paired : alone;
  useShortcuts(playground);
  useEffect(() => void (document.title = `${workspace.title} · tdlab`), [workspace.title]);

  return (
    <div class="app" data-pane={pane.value}>
      <Header playground={playground} />
      <Welcome playground={playground} />
      <main class="panes" style={{ '--tree': `${tree.size}px`, '--split': `${split.size}%` }}>
        {hasTree && (
          <>
            <nav class="pane files-pane" aria-label="Files">
              <FilesPane key={workspace.id} playground={playground} />
            </nav>
            <Divider label="Width of the files" size={tree} sizeAt={(pixels) => pixels} />
          </>
        )}
        <div class="split">
          <SourcePane playground={playground} />
          <Divider
            label="Width of the editor"
            size={split}
            sizeAt={(pixels, all) => (100 * pixels) / all}
          />
          <ResultsPane playground={playground} />
        </div>
      </main>
      <footer class="footer">
        <Segmented
          label="Pane"
          options={[
            { value: 'files', label: 'Files' },
            { value: 'source', label: 'Source' },
            { value: 'results', label: 'Results' },
          ]}
          value={pane.value}
          onChange={(value) => (pane.value = value)}
        />
        <StatusLine playground={playground} />
      </footer>
      <NoticeBar playground={playground} />
      {dialog.value && <Dialogs playground={playground} />}
      {dragging && (
        <div class="drop-zone">
          Drop .td files, templates, a folder or a zip. They stay in this browser.
        </div>
      )}
    </div>
  );
}
