// The list of families beside the chosen one. The choice follows the editor's cursor.
import type { MveLink, MveMember, MveOverview } from '#wasm';
import { Prose } from '../../components/code';
import { Callout, counted } from '../../components/controls';
import { isObject } from '../../workspace/document';
import { useCursor, useFollowing } from '../cursor';
import { ListPane } from '../list-pane';
import { useQuery, useRows } from '../queries';
import { isIndex, isText, useChoice, useText, useValue } from '../state';
import type { ViewProps } from '../view';
import { Family, type Choice } from './family';
import { Files } from './files';

const isChoice = (value: unknown): value is Choice =>
  isObject(value) &&
  isText(value.family) &&
  isText(value.name) &&
  (value.position === undefined || isIndex(value.position));

const suffix = ({ name, family }: MveLink) => name.slice(family.length);

/** Of the intrinsics that a statement makes, the one most like what is being shown. */
function closest(made: MveLink[], shown: Choice | undefined): Choice | undefined {
  if (!shown) return made[0];
  if (made.some(({ name }) => name === shown.name)) return shown;
  const sameFamily = made.filter(({ family }) => family === shown.family);
  const candidates = sameFamily.length > 0 ? sameFamily : made;
  return candidates.find((link) => suffix(link) === suffix(shown)) ?? candidates[0];
}

/** The member to show: the chosen one if the filter lets it through, or else the first that passes. */
function positionOf(members: MveMember[], wanted: Choice | undefined): number {
  const passing = [wanted?.position ?? -1, ...members.keys()].filter((at) => members[at]?.matches);
  return passing.find((at) => members[at]?.name === wanted?.name) ?? passing[0] ?? 0;
}

function Notices({ assumption, unchecked }: MveOverview) {
  return (
    <>
      {assumption && (
        <Callout tone="accent">
          <b>Older schema:</b> <Prose text={assumption} />.
        </Callout>
      )}
      {unchecked && (
        <Callout>
          <b>Note:</b> <Prose text={unchecked} />.
        </Callout>
      )}
    </>
  );
}

export function Browser({ overview, ...view }: ViewProps & { overview: MveOverview }) {
  const { results } = view;
  const [filter, setFilter] = useText('mve.filter');
  const [wanted, setWanted] = useValue('mve.selected', isChoice);
  const [page, setPage] = useChoice('mve.page', ['intrinsics', 'files']);
  const rows = useRows(results, 'mveFamilies', filter);
  const family = useQuery(results, 'mveFamily', wanted?.family ?? '', filter).value;
  const position = positionOf(family?.members ?? [], wanted);
  const member = family?.members[position];
  const shown = family && member && { family: family.name, name: member.name, position };

  const choose = (choice: Choice) => {
    if (!`__arm_${choice.name}`.toLowerCase().includes(filter.trim().toLowerCase())) setFilter('');
    setWanted(choice);
  };

  const cursor = useCursor();
  const made = useQuery(results, 'mveMadeAt', cursor?.path ?? '', cursor?.line ?? 0).value;
  const reveal = useFollowing(made, !!(wanted ?? filter), view.reveal, (made, wasRevealed) => {
    const link = wasRevealed ? shown : closest(made.links, shown);
    if (link) choose(link);
  });

  return (
    <ListPane
      label="Families"
      filter={{ label: 'Filter intrinsics', value: filter, onChange: setFilter }}
      count={`${counted(overview.intrinsics, 'intrinsic')} in ${counted(overview.families, 'family', 'families')}`}
      noMatch="No intrinsics match"
      rows={rows}
      keyOf={({ name }) => name}
      entry={({ name, count, severity }) => ({ name, severity, note: count })}
      chosen={
        family && { key: family.name, position: family.position, label: `Family ${family.name}` }
      }
      onSelect={({ name }) =>
        setWanted({ family: name, name: name + (shown ? suffix(shown) : '') })
      }
      other={{
        labels: ['Intrinsics', 'Generated files'],
        content: <Files {...view} isCde={overview.isCde} />,
        isShown: page === 'files',
        onSwitch: (isShown) => setPage(isShown ? 'files' : 'intrinsics'),
      }}
      notice={<Notices {...overview} />}
    >
      {family && (
        <Family
          {...view}
          {...{ family, position, choose, reveal }}
          checkedAgainst={overview.checkedAgainst}
        />
      )}
    </ListPane>
  );
}
