// The comparison with a baseline: its totals, the findings that came and went, and the changes.
import type { DiffCounts, DiffSummary } from '#wasm';
import { Prose } from '../../components/code';
import { Badge, Callout, counted, Empty } from '../../components/controls';
import { useScroll } from '../../components/scrolls';
import { VirtualList } from '../../components/virtual-list';
import { ProblemDetails } from '../../editor/problem';
import { useQuery, useRows } from '../queries';
import { Details, isListOf, isText, useValueOf } from '../state';
import { useExplain } from '../trail';
import type { ViewProps } from '../view';
import { CauseRow, ChangeRow } from './rows';

function total(
  { changed, fields, added, removed }: DiffCounts,
  noun: string,
  nouns?: string,
): string {
  const parts = [
    [changed, `changed${fields > 0 ? ` in ${counted(fields, 'field')}` : ''}`],
    [added, 'added'],
    [removed, 'removed'],
  ] as const;
  return parts
    .filter(([count]) => count > 0)
    .map(
      ([count, what], at) =>
        `${at ? count.toLocaleString('en') : counted(count, noun, nouns)} ${what}`,
    )
    .join(', ');
}

function Findings({ summary, actions }: { summary: DiffSummary } & Pick<ViewProps, 'actions'>) {
  const { newFindings, goneFindings, newCount, goneCount } = summary;
  const unlisted = newCount + goneCount - newFindings.length - goneFindings.length;
  if (newCount + goneCount === 0) return null;
  return (
    <Details part="findings" class="diff-findings">
      <summary>
        Findings: {newCount > 0 && <Badge tone="warning">{newCount} new</Badge>}{' '}
        {goneCount > 0 && <Badge tone="good">{goneCount} gone</Badge>}
      </summary>
      {newFindings.map((problem) => (
        <ProblemDetails problem={problem} actions={actions} />
      ))}
      {goneFindings.map(({ message }) => (
        <p class="diff-gone">
          <Badge tone="good">gone</Badge> <Prose text={message} />
        </p>
      ))}
      {unlisted > 0 && <p class="diff-gone muted">and {counted(unlisted, 'other')}</p>}
    </Details>
  );
}

export function Changes(props: ViewProps & { baseline: number; filter: string }) {
  const { results, reveal, actions, showView, baseline, filter } = props;
  // A filter opens the causes of what it finds, so these are true only of that filter.
  const [toggled = [], setToggled] = useValueOf(filter, 'diff.causes', isListOf(isText));
  const summary = useQuery(results, 'diffSummary', baseline).value;
  const rows = useRows(results, 'diffRows', baseline, filter, toggled);
  const toggle = (id: string) =>
    setToggled(toggled.includes(id) ? toggled.filter((each) => each !== id) : [...toggled, id]);
  const explain = useExplain(showView);
  const totals = useScroll<HTMLDivElement>('summary');

  if (!summary) return <Empty title="Comparing…">{rows.error}</Empty>;
  const named = total(summary.named, 'named record');
  const anonymous = total(summary.anonymous, 'anonymous record');
  const classes = total(summary.classes, 'class', 'classes');
  const empty =
    named || anonymous || classes ? (
      <Empty title="No changes match">Each word must be part of a record’s or field’s name.</Empty>
    ) : (
      <Empty title="No record differs from the baseline">Edit the text to see what changes.</Empty>
    );
  return (
    <>
      {summary.baselineFailed && (
        <Callout tone="warning">
          The baseline has errors, so the records that those cost it appear as added.
        </Callout>
      )}
      <div
        class="diff-summary"
        ref={totals}
        hidden={!named && !anonymous && !classes && !summary.newCount && !summary.goneCount}
      >
        <p role="status">
          {named && <b>{named}. </b>}
          {anonymous && <span class="muted">{anonymous}. </span>}
          {classes && <span class="muted">{classes}.</span>}
        </p>
        <Findings summary={summary} actions={actions} />
      </div>
      {/* Opening a cause must not rewind the list, as other arguments would. */}
      <VirtualList label="Changes" rows={{ ...rows, identity: filter }} empty={empty}>
        {(row) =>
          row.kind === 'cause' ? (
            <CauseRow row={row} reveal={reveal} onToggle={() => toggle(row.id)} />
          ) : (
            <ChangeRow row={row} reveal={reveal} explain={explain} />
          )
        }
      </VirtualList>
    </>
  );
}
