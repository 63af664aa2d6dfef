// What the playground can show over its panes: a notice, and a dialog.
import type { Folder } from '../workspace/origins/folder';

export interface Notice {
  text: string;
  action?: { label: string; run: () => void };
  /** Whether it goes away by itself. */
  brief?: boolean;
}

/** A part of what the palette offers. */
export type PaletteScope = 'views' | 'beside' | 'records';

export type OpenDialog =
  | { kind: 'palette'; only?: PaletteScope }
  | { kind: 'gallery' | 'go-to-file' | 'history' | 'real-sources' | 'settings' | 'share' }
  /** `reopening` goes on once the workspace's own folder has been chosen again. */
  | { kind: 'open'; reopening?: () => unknown }
  | { kind: 'choose'; folder: Folder }
  | { kind: 'explanation'; code: string }
  | { kind: 'file-name'; renaming?: string };
