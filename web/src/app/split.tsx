// Two panes side by side, with a divider that is moved by dragging or by the arrow keys.
import type { ComponentChild } from 'preact';
import { useState } from 'preact/hooks';

const [LEAST, MOST] = [20, 80];
const STEPS: Record<string, number> = { ArrowLeft: -4, ArrowRight: 4 };

export function Split({ children }: { children: [ComponentChild, ComponentChild] }) {
  const [percent, setPercent] = useState(50);
  const moveTo = (wanted: number) => setPercent(Math.min(MOST, Math.max(LEAST, wanted)));
  return (
    <main class="split" style={{ '--split': `${percent}%` }}>
      {children[0]}
      <div
        class="divider"
        role="separator"
        tabIndex={0}
        aria-label="Width of the editor"
        aria-orientation="vertical"
        aria-valuemin={LEAST}
        aria-valuemax={MOST}
        aria-valuenow={Math.round(percent)}
        onKeyDown={(event) => moveTo(percent + (STEPS[event.key] ?? 0))}
        onPointerDown={(event) => {
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={({ currentTarget, pointerId, clientX }) => {
          if (currentTarget.hasPointerCapture(pointerId)) moveTo((100 * clientX) / innerWidth);
        }}
      />
      {children[1]}
    </main>
  );
}
