// Starts the reference, at the entry that the address names or else at the first.
import '../../styles/base.css';
import { signal } from '@preact/signals';
import { render } from 'preact';
import { Callout } from '../../components/controls';
import { ExampleBench } from '../live/bench';
import { connection } from '../live/open';
import { address, Frame, PaneSwitch } from '../page/frame';
import { keepOffline } from '../page/offline';
import { openProgress, referenceExampleName } from '../progress';
import { errors } from './errors';
import { languageEntries } from './language';
import { EntryList } from './list';
import './reference.css';

const store = openProgress();
keepOffline();
const entries = signal([...languageEntries([]), ...errors]);
// The live example reports a worker that fails, and offers to start another.
const stopAsking = connection.isReady.subscribe((isReady) => {
  if (!isReady) return;
  connection.call('referenceEntries').then(
    (help) => {
      stopAsking();
      entries.value = [...languageEntries(help), ...errors];
    },
    () => undefined,
  );
});

function Reference() {
  const named = entries.value.find(({ id }) => id === address.value);
  const open = named ?? entries.value[0];
  return (
    <Frame page="Reference" title={named ? `${named.name} in TableGen` : 'TableGen reference'}>
      <main class="desk">
        <div class="desk-text">
          {address.value && !named && (
            <Callout tone="warning">There is no entry “{address.value}”.</Callout>
          )}
          <EntryList entries={entries.value} open={open} />
        </div>
        {open && (
          <ExampleBench
            key={open.id}
            setup={open.example}
            store={store}
            name={referenceExampleName(open.id)}
          />
        )}
        <PaneSwitch text="Reference" />
      </main>
    </Frame>
  );
}

render(<Reference />, document.getElementById('app') ?? document.body);
