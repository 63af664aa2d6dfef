// A `bits` field as an encoding diagram: bit numbers, the bits, and where each range is from.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { WhyRange } from '#wasm';
import { inRows } from './encoding-rows';
import './pictures.css';

/** In pixels: the least and the most room for a bit, and a character of a label. */
const [NARROWEST, WIDEST, CHARACTER] = [16, 34, 6.7];

interface Props {
  ranges: WhyRange[];
  /** The step whose ranges are marked. */
  chosen: number | undefined;
  onChoose: (step: number) => void;
}

function Range(props: Omit<Props, 'ranges'> & { range: WhyRange; bitWidth: number }) {
  const { high, low, label, digits, step } = props.range;
  const state = digits.startsWith('?') ? 'unset' : digits.startsWith('x') ? 'operand' : 'fixed';
  const name = label || (state === 'unset' ? 'unset' : '');
  const bits = high === low ? `Bit ${high}` : `Bits ${high}-${low}`;
  const said = `${bits}: ${[name, state === 'fixed' ? digits : ''].filter(Boolean).join(' = ')}`;
  const width = digits.length * props.bitWidth;
  return (
    <button
      type="button"
      class={`encoding-range encoding-${state}`}
      style={{ width: `${width}px` }}
      title={said}
      aria-label={said}
      aria-pressed={step !== undefined && step === props.chosen}
      onClick={() => step !== undefined && props.onChoose(step)}
    >
      <span class="encoding-numbers">
        <span>{high}</span>
        {high !== low && <span>{low}</span>}
      </span>
      <span class="encoding-bits">
        {Array.from(digits, (digit) => (
          <span>{state === 'operand' ? '' : digit}</span>
        ))}
      </span>
      <span class="encoding-label" data-upright={name.length * CHARACTER > width - 2}>
        {name}
      </span>
    </button>
  );
}

export function Encoding({ ranges, ...rest }: Props) {
  const figure = useRef<HTMLElement>(null);
  const [room, setRoom] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setRoom(figure.current?.clientWidth ?? 0);
    // A frame later, since drawing again changes the figure's height.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (figure.current) observer.observe(figure.current);
    measure();
    return () => observer.disconnect();
  }, []);
  const perRow = [32, 16].find((bits) => bits * NARROWEST <= room) ?? 8;
  const across = Math.min(perRow, (ranges[0]?.high ?? 0) + 1);
  const bitWidth = Math.min(WIDEST, Math.floor(room / across));
  return (
    <figure class="encoding" ref={figure} aria-label="Encoding diagram">
      {inRows(ranges, perRow).map((row) => (
        <div class="encoding-row" style={{ width: `${across * bitWidth}px` }}>
          {row.map((range) => (
            <Range {...{ range, bitWidth }} {...rest} />
          ))}
        </div>
      ))}
    </figure>
  );
}
