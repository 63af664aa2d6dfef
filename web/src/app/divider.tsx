// The line after a pane, which is moved by dragging or by the arrow keys, and stays where it is put.
import { useState } from 'preact/hooks';
import { preference, setPreference } from '../workspace/storage';

interface Range {
  least: number;
  usual: number;
  most: number;
  step: number;
}

export function useSize(name: 'split' | 'split.paired' | 'tree' | 'views', range: Range) {
  const clamp = (wanted: number) => Math.min(range.most, Math.max(range.least, wanted));
  const [chosen, setSize] = useState(() => Number(preference(name)));
  const size = clamp(chosen || range.usual);
  const moveTo = (wanted: number) => {
    setSize(clamp(wanted));
    setPreference(name, String(clamp(wanted)));
  };
  return { size, moveTo, ...range };
}

export function Divider(props: {
  label: string;
  size: ReturnType<typeof useSize>;
  /** The size for a pointer so many pixels from the left of the divider's parent. */
  sizeAt: (pixels: number, parentWidth: number) => number;
}) {
  const { size, moveTo, least, usual, most, step } = props.size;
  const keys: Record<string, number> = {
    ArrowLeft: size - step,
    ArrowRight: size + step,
    Home: least,
    End: most,
  };
  return (
    <div
      class="divider"
      role="separator"
      tabIndex={0}
      aria-label={props.label}
      aria-orientation="vertical"
      aria-valuemin={least}
      aria-valuemax={most}
      aria-valuenow={Math.round(size)}
      onKeyDown={({ key }) => keys[key] !== undefined && moveTo(keys[key])}
      onDblClick={() => moveTo(usual)}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (!currentTarget.hasPointerCapture(pointerId) || !currentTarget.parentElement) return;
        const { left, width } = currentTarget.parentElement.getBoundingClientRect();
        moveTo(props.sizeAt(clientX - left, width));
      }}
    />
  );
}
