// A picture of a value's lanes, to the scale of a 128-bit register.
import type { MveLanes } from '#wasm';

const REGISTER = 128;
const HEIGHT = 12;
/** A made-up type can have more than can be drawn. */
const MOST_REGISTERS = 4;

export function LanePicture({ registers, count, bits, kind, caption }: MveLanes) {
  // A predicate's lanes are drawn as wide as those that they switch.
  const width = kind === undefined ? REGISTER / count : bits;
  const shrink = Math.min(1, REGISTER / (width * count));
  const rows = Math.min(registers, MOST_REGISTERS);
  const cells = Array.from({ length: rows * Math.min(count, REGISTER) }, (_, at) => (
    <rect
      key={at}
      x={Math.floor(at / rows) * width * shrink + 0.5}
      y={(at % rows) * (HEIGHT + 2) + 0.5}
      width={width * shrink}
      height={HEIGHT}
    />
  ));
  return (
    <figure class={`mve-lanes mve-${kind ?? 'predicate'}`}>
      <svg width={REGISTER + 1} height={rows * (HEIGHT + 2)} aria-hidden="true">
        {cells}
      </svg>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}
