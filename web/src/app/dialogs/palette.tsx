// The command palette: anything that the page can do or open, found by typing part of its name.
import { useMemo, useState } from 'preact/hooks';
import { useAwaited } from '../../components/awaited';
import { Dialog } from '../../components/dialog';
import { keyName } from '../../components/keys';
import type { PaletteScope } from '../overlays';
import { matchingTitles } from './matching';
import {
  besideEntries,
  entriesAtHand,
  laterEntries,
  recordEntries,
  viewEntries,
  type Entry,
} from './palette-entries';
import { Picker } from './picker';
import type { DialogProps } from './props';

const MOST_SHOWN = 100;

const SCOPES = {
  all: {
    title: 'Commands',
    placeholder: 'A command, view, file, record, example or lesson',
    entries: entriesAtHand,
  },
  views: { title: 'All views', placeholder: 'The name of a view', entries: viewEntries },
  beside: { title: 'The second view', placeholder: 'The name of a view', entries: besideEntries },
  records: { title: 'Go to a record', placeholder: 'Part of its name', entries: () => [] },
};

const NONE = Promise.resolve<Entry[]>([]);

export function PaletteDialog(props: DialogProps & { only: PaletteScope | undefined }) {
  const { playground, onClose, only } = props;
  const { title, placeholder, entries } = SCOPES[only ?? 'all'];
  const [typed, setTyped] = useState('');
  const text = typed.trim();
  const atHand = useMemo(() => entries(playground), [playground.editorCommands.value]);
  const later = useAwaited(() => (only ? NONE : laterEntries(playground)), []);
  const seeksRecords = only ? only === 'records' : text !== '';
  const records = useAwaited(() => (seeksRecords ? recordEntries(playground, text) : NONE), [text]);
  // What comes late stands last, so that Enter takes what was on show.
  const found = [
    ...matchingTitles(atHand, text).slice(0, MOST_SHOWN),
    ...(later ? [...matchingTitles(later, text), ...(records ?? [])] : []),
  ];
  const isPending = !later || !records;
  const choices = found.map(({ kind, keys: [key] = [], run, ...entry }, index) => ({
    ...entry,
    key: String(index),
    aside: key ? <kbd>{keyName(key)}</kbd> : <span class="muted">{kind}</span>,
    pick: () => {
      onClose();
      void playground.attempt(run);
    },
  }));
  const lack = isPending ? 'Looking…' : 'Nothing matches.';
  return (
    <Dialog title={title} onClose={onClose}>
      <Picker
        {...{ typed, choices, placeholder, isPending }}
        label={placeholder}
        listLabel={title}
        onType={setTyped}
        hint={choices.length > 0 ? 'Choose with the arrow keys and Enter.' : lack}
      />
    </Dialog>
  );
}
