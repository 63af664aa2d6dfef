// The list of families beside the chosen one. The choice follows the editor's cursor.
import { useLayoutEffect, useState } from 'preact/hooks';
import type { MveLink } from '#wasm';
import { Empty } from '../../components/controls';
import { Icon } from '../../components/icon';
import { VirtualList } from '../../components/virtual-list';
import { useCursor } from '../cursor';
import { useQuery, useRows } from '../queries';
import type { ViewProps } from '../view';
import { Family } from './family';

interface Props extends ViewProps {
  filter: string;
  setFilter: (filter: string) => void;
  hidden: boolean;
}

const suffix = ({ name, family }: MveLink) => name.slice(family.length);

/** Of the intrinsics that a statement makes, the one most like what is being shown. */
function closest(made: MveLink[], shown: MveLink | undefined): MveLink | undefined {
  if (!shown) return made[0];
  const sameFamily = made.filter(({ family }) => family === shown.family);
  const candidates = sameFamily.length > 0 ? sameFamily : made;
  return candidates.find((link) => suffix(link) === suffix(shown)) ?? candidates[0];
}

export function Browser({ filter, setFilter, hidden, ...view }: Props) {
  const { results } = view;
  const [wanted, setWanted] = useState<MveLink>();
  const rows = useRows(results, 'mveFamilies', filter);
  const family = useQuery(results, 'mveFamily', wanted?.family ?? '', filter).value;

  const cursor = useCursor();
  const made = useQuery(results, 'mveMadeAt', cursor?.path ?? '', cursor?.line ?? 0).value;
  const choose = (link: MveLink) => {
    if (!link.name.toLowerCase().includes(filter.trim().toLowerCase())) setFilter('');
    setWanted(link);
  };
  useLayoutEffect(() => {
    const link = closest(made?.links ?? [], wanted);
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
            setWanted({ family: name, name: name + (wanted ? suffix(wanted) : '') })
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
        <Family key={family.name} {...view} {...{ family, choose }} wanted={wanted?.name} />
      )}
    </div>
  );
}
