// Prose from core that stands alone, and so begins with a capital.
import { Prose } from '../../../components/code';

export function Sentence({ text }: { text: string }) {
  return <Prose text={text.charAt(0).toUpperCase() + text.slice(1)} />;
}
