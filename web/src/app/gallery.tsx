// The gallery: examples for each view, and the work that this browser has kept.
import { useState } from 'preact/hooks';
import { Prose } from '../components/code';
import { counted, IconButton } from '../components/controls';
import { Dialog } from '../components/dialog';
import { Icon } from '../components/icon';
import { views } from '../views/registry';
import { examples, openExample } from '../workspace/examples';
import { emptyWorkspace, type Workspace } from '../workspace/workspace';
import type { Playground } from './playground';
import './gallery.css';

const DATE = { dateStyle: 'medium', timeStyle: 'short' } as const;

function OwnWork({ playground }: { playground: Playground }) {
  const { keeper, workspace: open } = playground;
  const [{ saved, unreadable }, setList] = useState(() => keeper.list());
  const discard = ({ id, title }: Workspace) => {
    if (!confirm(`Delete “${title}” from this browser? This cannot be undone.`)) return;
    keeper.discard(id);
    setList(keeper.list());
  };
  return (
    <section>
      <h3>Your work</h3>
      <ul class="cards">
        <li>
          <button type="button" class="card" onClick={() => playground.open(emptyWorkspace())}>
            <b>
              <Icon name="plus" /> Start afresh
            </b>
            <span>An empty file. What you have now is kept.</span>
          </button>
        </li>
        {saved.map(({ workspace, savedAt }) => (
          <li key={workspace.id}>
            <button
              type="button"
              class="card"
              aria-current={workspace.id === open.id}
              onClick={() => playground.open(workspace.id === open.id ? open : workspace)}
            >
              <b>{workspace.title}</b>
              <span>
                {counted(workspace.files.size, 'file')} ·{' '}
                {new Date(savedAt).toLocaleString(undefined, DATE)}
              </span>
            </button>
            {workspace.id !== open.id && (
              <IconButton
                icon="trash"
                label={`Delete ${workspace.title}`}
                onClick={() => discard(workspace)}
              />
            )}
          </li>
        ))}
      </ul>
      {unreadable > 0 && (
        <p class="muted">
          Not shown, but kept: {counted(unreadable, 'workspace')} damaged or saved by a newer
          release.
        </p>
      )}
    </section>
  );
}

export function GalleryDialog(props: { playground: Playground; onClose: () => void }) {
  const { playground } = props;
  return (
    <Dialog title="Gallery" onClose={props.onClose}>
      <div class="gallery">
        <OwnWork playground={playground} />
        {views.map(({ id, title }) => {
          const own = examples.filter(({ view }) => view === id);
          if (own.length === 0) return null;
          return (
            <section key={id}>
              <h3>{title}</h3>
              <ul class="cards">
                {own.map((example) => (
                  <li key={example.id}>
                    <button
                      type="button"
                      class="card"
                      data-example={example.id}
                      aria-current={example.id === playground.workspace.example}
                      onClick={() => playground.open(openExample(example))}
                    >
                      <b>{example.title}</b>
                      <span>
                        <Prose text={example.summary} />
                      </span>
                    </button>
                  </li>
                ))}
              </ul>
            </section>
          );
        })}
      </div>
    </Dialog>
  );
}
