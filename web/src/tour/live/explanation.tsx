// The dialog that explains a problem's code, and leads to its entry in the reference.
import { Dialog } from '../../components/dialog';
import { Markdown } from '../../components/markdown/markdown';
import { addressOf, errorId } from '../reference/address';
import { errors } from '../reference/errors';

export function Explanation({ code, onClose }: { code: string; onClose: () => void }) {
  const entry = errors.find(({ name }) => name === code);
  return (
    <Dialog title={code} onClose={onClose}>
      <div class="prose explained">
        {entry ? <Markdown tokens={entry.notes} /> : <p>This code has no explanation.</p>}
        {entry && (
          <p>
            <a href={`../reference/${addressOf(errorId(code))}`} onClick={onClose}>
              Try this example in the reference
            </a>
          </p>
        )}
      </div>
    </Dialog>
  );
}
