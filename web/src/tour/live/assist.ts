// Lets the editor's help lead to other files and to the records of a live program.
import { batch } from '@preact/signals';
import type { AssistHost } from '../../editor/assist/session';
import { pane } from '../page/frame';
import type { Live } from './open';

export function assistFor({ session, files, view }: Live): AssistHost {
  return {
    project: session.project.value,
    show: (place, text) =>
      batch(() => {
        session.open.value = { path: place.path, text };
        session.target.value = { ...place };
      }),
    showRecords: (filter) =>
      batch(() => {
        for (const [key, value] of Object.entries({ filter, selected: '', kind: 'def' })) {
          session.setOption(`records.${key}`, value);
        }
        view.value = 'records';
        pane.value = 'results';
      }),
    paths: () => Promise.resolve([...files.value.keys()]),
  };
}
