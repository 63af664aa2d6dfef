// Says that the reader has switched a block to another language, and leads back.
import { LANGUAGES } from '../engine/languages';
import type { Session } from './session';

export function Switched({ session: { language, example } }: { session: Session }) {
  if (!language.value) return null;
  return (
    <button
      type="button"
      class="action"
      title={`Go back to ${LANGUAGES[example.workspace.value.language]}`}
      onClick={() => (language.value = undefined)}
    >
      {LANGUAGES[language.value]} ×
    </button>
  );
}
