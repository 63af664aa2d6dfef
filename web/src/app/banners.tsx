// What the page has to say: offers and troubles above the editor, and notices over everything.
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { IconButton } from '../components/controls';
import { LLVM } from '../workspace/origins/headers';
import { nameOf } from '../workspace/paths';
import { originName } from '../workspace/workspace';
import { act } from './act';
import type { Notice } from './overlays';
import type { Playground } from './playground';
import { remedyFor } from './remedies';

const BRIEF_MS = 6000;

function Action({ action }: Pick<Notice, 'action'>) {
  if (!action) return null;
  return (
    <button type="button" class="button" onClick={action.run}>
      {action.label}
    </button>
  );
}

function Banner(props: {
  tone: 'accent' | 'warning';
  action: Notice['action'];
  children: ComponentChildren;
}) {
  return (
    <div
      class={`callout banner tone-${props.tone}`}
      role={props.tone === 'warning' ? 'alert' : 'status'}
    >
      <span>{props.children}</span>
      <Action action={props.action} />
    </div>
  );
}

/** For a root that uses LLVM's or MLIR's classes and leaves it to another file to include them. */
function ContextOffer({ playground }: { playground: Playground }) {
  const { root, files } = playground.workspace;
  const { latest } = playground.project.value.state.value;
  const fix = latest?.summary.problems.find((it) => it.fix?.text.startsWith('include "'))?.fix;
  const header = /"(.*)"/.exec(fix?.text ?? '')?.[1];
  if (!fix || !header || latest.program.settings.root !== root) return null;
  // A header that is included already has failed to load, and including it again would not help.
  if (files.get(root)?.text.includes(fix.text.trim())) return null;
  const run = () => void act(playground, (it) => it.addContext(playground, fix.text));
  return (
    <Banner tone="accent" action={{ label: `Evaluate after ${nameOf(header)}`, run }}>
      <code>{nameOf(root)}</code> looks like a fragment that needs <code>{header}</code>.
    </Banner>
  );
}

/** For an include that its repository did not have when asked. It may have been pushed since. */
function AbsentInclude({ playground, origin }: { playground: Playground; origin: string }) {
  return (
    <Banner tone="accent" action={remedyFor(playground, 'retry', () => playground.retry())}>
      An included file is neither among yours nor in <code>{origin}</code>.
    </Banner>
  );
}

function FilesBanner({ playground }: { playground: Playground }) {
  const { repository, headers } = playground.workspace;
  const { held, trouble } = playground.sources.value;
  const problems = playground.project.value.state.value.latest?.summary.problems;
  const isMissing = problems?.some(({ code }) => code === 'missing-file');
  if (trouble.value && (held.value || isMissing)) {
    const { remedy, message } = trouble.value;
    return (
      <Banner tone="warning" action={remedyFor(playground, remedy, () => playground.retry())}>
        {message}
      </Banner>
    );
  }
  const origin = repository ? originName(playground.workspace) : headers && `${LLVM}@${headers}`;
  if (isMissing && origin && !held.value) return <AbsentInclude {...{ playground, origin }} />;
  return <ContextOffer playground={playground} />;
}

export function Banners({ playground }: { playground: Playground }) {
  const keeping = { label: 'Keep it', run: () => playground.update(playground.workspace) };
  const exporting = {
    label: 'Export a zip',
    run: () => void act(playground, (it) => it.exportZip(playground)),
  };
  return (
    <>
      {playground.keeper.atRisk.value && (
        <Banner tone="warning" action={exporting}>
          This browser's storage is full or blocked, so these edits may not survive a reload.
        </Banner>
      )}
      {playground.keeper.isDeleted.value && (
        <Banner tone="warning" action={keeping}>
          This workspace was deleted from the Gallery, and only this tab still has it.
        </Banner>
      )}
      <FilesBanner playground={playground} />
    </>
  );
}

export function NoticeBar({ playground }: { playground: Playground }) {
  const notice = playground.notice.value;
  const dismiss = () => (playground.notice.value = undefined);
  useEffect(() => {
    const timer = notice?.brief ? setTimeout(dismiss, BRIEF_MS) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  if (!notice) return null;
  const { text, action } = notice;
  const run = () => {
    dismiss();
    action?.run();
  };
  return (
    <div class="notice" role="alert">
      <span>{text}</span>
      <Action action={action && { ...action, run }} />
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </div>
  );
}
