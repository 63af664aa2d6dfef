// The errors, warnings and `dump` notes of the latest evaluation, under the editor.
import { useState } from 'preact/hooks';
import type { Problem, Summary } from '#wasm';
import { Badge, counted } from '../components/controls';
import { Icon } from '../components/icon';
import { VirtualList } from '../components/virtual-list';
import { ProblemDetails, type ProblemActions } from './problem';
import './problem-list.css';

interface Props {
  summary: Summary;
  actions: ProblemActions;
  /** Whether the file in the editor is no part of what was evaluated. */
  isUnread?: boolean;
  /** What is known to be wrong with a newer text, whose evaluation goes on. */
  early?: { problems: readonly Problem[]; actions: ProblemActions } | undefined;
}

export function ProblemList({ summary, actions, isUnread, early }: Props) {
  const [open, setOpen] = useState(true);
  const isNew = ({ message }: Problem) => summary.problems.every((it) => it.message !== message);
  const added = early?.problems.filter(isNew) ?? [];
  const more = (severity: string) => added.filter((it) => it.severity === severity).length;
  const problems = added.length > 0 ? [...added, ...summary.problems] : summary.problems;
  const errors = summary.errors + more('error');
  const warnings = summary.warnings + more('warning');
  const notes = summary.notes + more('note');
  const total = errors + warnings + notes;
  return (
    <section class="problems" aria-label="Problems">
      <button
        type="button"
        class="problems-head"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Icon name="chevron" />
        <b>Problems</b>
        {errors > 0 && <Badge tone="error">{counted(errors, 'error')}</Badge>}
        {warnings > 0 && <Badge tone="warning">{counted(warnings, 'warning')}</Badge>}
        {notes > 0 && <Badge tone="accent">{counted(notes, 'note')}</Badge>}
        {total === 0 && !isUnread && <span class="muted">None</span>}
        {isUnread && <span class="muted">This file is not checked</span>}
        {added.length > 0 && <span class="muted">so far</span>}
        {total > problems.length && <span class="muted">{problems.length} are listed</span>}
      </button>
      {open && total > 0 && (
        <VirtualList label="Problems" rows={problems} rowHeight={52}>
          {(problem) => (
            <ProblemDetails
              problem={problem}
              actions={early && added.includes(problem) ? early.actions : actions}
            />
          )}
        </VirtualList>
      )}
    </section>
  );
}
