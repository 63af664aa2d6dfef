// The gallery: the work that this browser has kept, examples for each view, and LLVM's own sources.
import { useEffect, useState } from 'preact/hooks';
import { Prose } from '../../components/code';
import { counted, IconButton } from '../../components/controls';
import { Dialog } from '../../components/dialog';
import { views } from '../../views/registry';
import type { Listed } from '../../workspace/database';
import { openExample } from '../../workspace/example';
import { examples } from '../../workspace/examples';
import { openSaved } from '../actions';
import { commandsOf } from '../commands';
import { Card } from './card';
import type { DialogProps } from './props';
import { RealSources } from './real-sources';

const DATE = { dateStyle: 'medium', timeStyle: 'short' } as const;

function OwnWork(props: DialogProps & { saved: Listed[]; unreadable: number; relist: () => void }) {
  const { playground, saved, unreadable } = props;
  const { keeper, workspace: current } = playground;
  const { startAfresh } = commandsOf(playground);
  const discard = ({ id, title }: Listed) => {
    if (confirm(`Delete “${title}” from this browser? This cannot be undone.`))
      void keeper.discard(id).then(props.relist);
  };
  return (
    <section>
      <h3>Your work</h3>
      <ul class="cards">
        <Card icon="plus" title={startAfresh.title} onClick={startAfresh.run}>
          {startAfresh.detail}
        </Card>
        {saved.map((each) => (
          <Card
            key={each.id}
            title={each.title}
            isCurrent={each.id === current.id}
            onClick={() => void playground.attempt(() => openSaved(playground, each))}
            corner={
              each.id !== current.id && (
                <IconButton
                  icon="trash"
                  label={`Delete ${each.title}`}
                  onClick={() => discard(each)}
                />
              )
            }
          >
            {each.origin === undefined
              ? counted(each.edited, 'file')
              : `${each.origin} · ${each.edited} edited`}{' '}
            · {new Date(each.savedAt).toLocaleString(undefined, DATE)}
          </Card>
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

export function GalleryDialog(props: DialogProps) {
  const { playground } = props;
  const [list, setList] = useState<{ saved: Listed[]; unreadable: number }>();
  const relist = () => void playground.keeper.list().then(setList);
  useEffect(relist, []);
  // Waiting for the list keeps the cards from moving under the pointer.
  if (!list) return null;
  return (
    <Dialog title="Gallery" onClose={props.onClose}>
      <div class="sections gallery">
        <OwnWork {...props} {...list} relist={relist} />
        <RealSources playground={playground} />
        {views.map(({ id, title }) => {
          const own = examples.filter(({ view }) => view === id);
          if (own.length === 0) return null;
          return (
            <section key={id}>
              <h3>{title}</h3>
              <ul class="cards">
                {own.map((example) => (
                  <Card
                    key={example.id}
                    title={example.title}
                    example={example.id}
                    isCurrent={example.id === playground.workspace.example}
                    onClick={() => playground.open(openExample(example))}
                  >
                    <Prose text={example.summary} />
                  </Card>
                ))}
              </ul>
            </section>
          );
        })}
        <p class="muted">
          Learn the language in the{' '}
          <a class="link" href="./tour/">
            tour
          </a>
          , or look it up in the{' '}
          <a class="link" href="./reference/">
            reference
          </a>
          .
        </p>
      </div>
    </Dialog>
  );
}
