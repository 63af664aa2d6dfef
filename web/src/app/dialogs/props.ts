// What every dialog is given.
import type { Playground } from '../playground';

export interface DialogProps {
  playground: Playground;
  onClose: () => void;
}
