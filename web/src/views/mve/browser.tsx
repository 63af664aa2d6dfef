// The list of families beside the chosen one. The choice follows the editor's cursor.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { MveLink, MveMember, Place } from '#wasm';
import { Empty } from '../../components/controls';
import { Icon } from '../../components/icon';
import { VirtualList } from '../../components/virtual-list';
import { useCursor } from '../cursor';
import { useQuery, useRows } from '../queries';
import type { ViewProps } from '../view';
import { Family, type Choice } from './family';

interface Props extends ViewProps {
  filter: string;
  setFilter: (filter: string) => void;
  hidden: boolean;
}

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

export function Browser({ filter, setFilter, hidden, ...view }: Props) {
  const { results } = view;
  const [wanted, setWanted] = useState<Choice>();
  const rows = useRows(results, 'mveFamilies', filter);
  const family = useQuery(results, 'mveFamily', wanted?.family ?? '', filter).value;
  const position = positionOf(family?.members ?? [], wanted);
  const member = family?.members[position];
  const shown = family && member && { family: family.name, name: member.name, position };

  const choose = (choice: Choice) => {
    if (!choice.name.toLowerCase().includes(filter.trim().toLowerCase())) setFilter('');
    setWanted(choice);
  };

  // A link to the shown intrinsic's own source moves the cursor, which must not lead away from it.
  const cursor = useCursor();
  const revealed = useRef<Place>(undefined);
  const isCursorAt = (place: Place | undefined) =>
    place !== undefined && place.path === cursor?.path && place.end.line === cursor.line;
  const reveal = (place: Place) => {
    revealed.current = isCursorAt(place) ? undefined : place;
    view.reveal(place);
  };
  const made = useQuery(results, 'mveMadeAt', cursor?.path ?? '', cursor?.line ?? 0).value;
  useLayoutEffect(() => {
    const link = isCursorAt(revealed.current) ? shown : closest(made?.links ?? [], shown);
    revealed.current = undefined;
    if (link) choose(link);
  }, [JSON.stringify(made)]);

  return (
    <div class="mve-browser" hidden={hidden}>
      {rows.total === 0 && <Empty title="No intrinsics match" />}
      <nav class="mve-families" aria-label="Families" hidden={rows.total === 0}>
        <VirtualList
          label="Families"
          rows={rows}
          rowHeight={26}
          scrollTo={family?.position}
          isSelected={({ name }) => name === family?.name}
          onSelect={({ name }) =>
            setWanted({ family: name, name: name + (shown ? suffix(shown) : '') })
          }
        >
          {({ name, count, severity }) => (
            <div class="mve-family-row" title={name}>
              <span class="grow">{name}</span>
              {severity && (
                <span class={`mve-mark tone-${severity}`} role="img" aria-label={severity}>
                  <Icon name={severity} />
                </span>
              )}
              <span class="count">{count}</span>
            </div>
          )}
        </VirtualList>
      </nav>
      {family && rows.total !== 0 && (
        <Family key={family.name} {...view} {...{ family, position, choose, reveal }} />
      )}
    </div>
  );
}
