// Sample IR, each piece of which is linked to the element of the format that prints it.
import { useState } from 'preact/hooks';
import type { MlirFormatPiece, MlirOp, MlirPiece } from '#wasm';
import { Prose } from '../../components/code';
import { useQuery } from '../queries';
import { Details, isListOf, isText, useValueOf } from '../state';
import type { ViewProps } from '../view';

interface LinkedProps extends Pick<ViewProps, 'reveal'> {
  pieces: MlirPiece[];
  format: MlirFormatPiece[];
}

/** A sample over its format. Pointing at a piece of either marks both; a click goes to the source. */
export function Linked({ pieces, format, reveal }: LinkedProps) {
  const [marked, setMarked] = useState<number>();
  const draw = ({ text, offset }: MlirPiece, at: number) => {
    const element = format.find((each) => each.offset === offset);
    const place = element?.place;
    if (offset === undefined || !place) return text;
    const mark = () => setMarked(offset);
    const unmark = () => setMarked(undefined);
    return (
      <button
        key={at}
        type="button"
        title={element.text}
        data-marked={offset === marked}
        onPointerEnter={mark}
        onFocus={mark}
        onPointerLeave={unmark}
        onBlur={unmark}
        onClick={() => reveal(place)}
      >
        {text}
      </button>
    );
  };
  return (
    <>
      <pre class="card-code" role="group" aria-label="Own syntax">
        {pieces.map(draw)}
      </pre>
      {format.length > 0 && (
        <>
          <h4>Format</h4>
          <pre class="card-code" role="group" aria-label="Format">
            {format.map(draw)}
          </pre>
        </>
      )}
    </>
  );
}

export function Doubts({ doubts }: { doubts: string[] }) {
  return (
    <>
      {doubts.map((doubt) => (
        <p key={doubt} class="mlir-doubt">
          Only a sketch: <Prose text={doubt} />.
        </p>
      ))}
    </>
  );
}

export function OpSample(props: Pick<ViewProps, 'results' | 'reveal'> & { op: MlirOp }) {
  const { op, results, reveal } = props;
  const [without = [], setWithout] = useValueOf(op.record, 'mlir.without', isListOf(isText));
  const sample = useQuery(results, 'mlirSample', op.record, without).value ?? op.samples[0];
  if (!sample) return null;
  const toggle = (part: string) =>
    setWithout(without.includes(part) ? without.filter((it) => it !== part) : [...without, part]);

  return (
    <>
      {op.optionalParts.length > 0 && (
        <div class="mlir-parts" role="group" aria-label="Optional parts">
          <span class="muted">With</span>
          {op.optionalParts.map((part) => (
            <label key={part} class="mono">
              <input
                type="checkbox"
                checked={!without.includes(part)}
                onChange={() => toggle(part)}
              />
              ${part}
            </label>
          ))}
        </div>
      )}
      {sample.custom && <Linked pieces={sample.custom} format={op.format} reveal={reveal} />}
      <h4>Generic form</h4>
      <pre class="card-code" role="group" aria-label="Generic form">
        {sample.generic}
      </pre>
      <Doubts doubts={sample.doubts} />
      {sample.module && (
        <Details part="module">
          <summary>A whole module</summary>
          <pre class="card-code">{sample.module}</pre>
        </Details>
      )}
    </>
  );
}
