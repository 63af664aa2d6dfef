// A constant argument's range and rule, with a box in which to try a value.
import { Badge } from '../../components/controls';
import { useQuery } from '../queries';
import { isTableOf, isText, useValueOf } from '../state';
import type { ViewProps } from '../view';

interface Props extends Pick<ViewProps, 'results'> {
  family: string;
  position: number;
  argument: number;
  label: string;
  limits: string;
}

const TONES = { accepted: 'good', refused: 'error', unknown: 'neutral' } as const;

export function ImmediateBox({ results, family, position, argument, label, limits }: Props) {
  const [tried, setTried] = useValueOf(family, 'mve.tried', isTableOf(isText));
  const text = tried?.[argument] ?? '';
  const verdict = useQuery(results, 'mveTry', family, position, argument, text).value;
  return (
    <div class="mve-immediate">
      <p>Takes {limits}.</p>
      <input
        class="mono"
        aria-label={`Try a value for ${label}`}
        placeholder="Try a value"
        value={text}
        spellcheck={false}
        autocomplete="off"
        onInput={(event) => setTried({ ...tried, [argument]: event.currentTarget.value })}
      />{' '}
      <output>
        {text.trim() && verdict && <Badge tone={TONES[verdict.outcome]}>{verdict.message}</Badge>}
      </output>
    </div>
  );
}
