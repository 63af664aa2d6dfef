// One family: a prototype for each parameter type, and the chosen one in full.
import type { MveFamily, MveLink, MveMember } from '#wasm';
import { Code } from '../../components/code';
import { counted } from '../../components/controls';
import { SeverityMark } from '../list-pane';
import type { ViewProps } from '../view';
import { Member } from './member';

export interface Choice extends MveLink {
  /** Its place in the family. Two records can give one name, so that alone may not say which. */
  position?: number;
}

interface Props extends ViewProps {
  family: MveFamily;
  /** The place of the member to show. */
  position: number;
  choose: (choice: Choice) => void;
  /** The path of the file that LLVM's intrinsics were read from. */
  checkedAgainst: string | undefined;
}

function severityOf({ problems }: MveMember) {
  if (problems.some(({ severity }) => severity === 'error')) return 'error';
  return problems.length > 0 ? 'warning' : undefined;
}

export function Family({ family, position, choose, ...view }: Props) {
  const { members, omitted } = family;
  const member = members[position];

  return (
    <>
      <div class="mve-members" role="group" aria-label="Parameter types">
        {members.map((each, at) => {
          const select = () => choose({ family: family.name, name: each.name, position: at });
          return (
            <button key={at} type="button" aria-pressed={at === position} onClick={select}>
              <span class="mve-parameter">{each.parameter}</span>
              <span class="mve-prototype">
                {each.function ? (
                  <Code text={each.function.prototype} language="c" />
                ) : (
                  <span class="muted">
                    <code>{each.name}</code> cannot be generated
                  </span>
                )}
              </span>
              <SeverityMark severity={severityOf(each)} />
            </button>
          );
        })}
        {omitted > 0 && <p class="muted">and {counted(omitted, 'other')}</p>}
      </div>
      {member && <Member {...view} {...{ member, position, choose }} family={family.name} />}
    </>
  );
}
