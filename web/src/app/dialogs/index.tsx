// The playground's dialogs, as one script that is fetched when the first is opened.
import type { Playground } from '../playground';
import { ExplanationDialog } from './explanation';
import { FileNameDialog } from './file-name';
import { GalleryDialog } from './gallery';
import { ChooseDialog, GoToFileDialog } from './go-to-file';
import { HistoryDialog } from './history';
import { OpenSourcesDialog } from './open';
import { PaletteDialog } from './palette';
import { RealSourcesDialog } from './real-sources';
import { SettingsDialog } from './settings';
import { ShareDialog } from './share';
import './dialogs.css';

export function Dialogs({ playground }: { playground: Playground }) {
  const dialog = playground.dialog.value;
  const shared = { playground, onClose: () => (playground.dialog.value = undefined) };
  switch (dialog?.kind) {
    case 'gallery':
      return <GalleryDialog {...shared} />;
    case 'go-to-file':
      return <GoToFileDialog {...shared} />;
    case 'history':
      return <HistoryDialog {...shared} />;
    case 'palette':
      return <PaletteDialog key={dialog.only} {...shared} only={dialog.only} />;
    case 'real-sources':
      return <RealSourcesDialog {...shared} />;
    case 'settings':
      return <SettingsDialog {...shared} />;
    case 'share':
      return <ShareDialog {...shared} />;
    case 'open':
      return <OpenSourcesDialog {...shared} reopening={dialog.reopening} />;
    case 'choose':
      return <ChooseDialog {...shared} folder={dialog.folder} />;
    case 'explanation':
      return <ExplanationDialog {...shared} code={dialog.code} />;
    case 'file-name':
      return <FileNameDialog {...shared} renaming={dialog.renaming} />;
    case undefined:
      return null;
  }
}
