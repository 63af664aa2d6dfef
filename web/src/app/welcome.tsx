// What a first visitor is told over the first example: what to try, and three ways on.
import { useState } from 'preact/hooks';
import { IconButton } from '../components/controls';
import { Icon, type IconName } from '../components/icon';
import { firstExample } from '../workspace/example';
import { preference, setPreference } from '../workspace/storage';
import { commandsOf } from './commands';
import type { Playground } from './playground';
import './welcome.css';

/** Selects the bits of ADD's opcode, so that typing replaces them. */
function selectOpcode(playground: Playground): void {
  const { root: path, files } = playground.workspace;
  const lines = files.get(path)?.text.split('\n') ?? [];
  const matches = lines.map((text) => /^(def ADD\b.*?0b)([01]*)/.exec(text));
  const line = matches.findIndex(Boolean);
  const [whole, before] = matches[line] ?? [];
  if (whole === undefined || before === undefined) playground.showTab(path);
  else
    playground.show({
      path,
      start: { line, column: before.length },
      end: { line, column: whole.length },
    });
}

function Way({ icon, title, detail }: { icon: IconName; title: string; detail: string }) {
  return (
    <>
      <Icon name={icon} />
      <b>{title}</b> <span>{detail}</span>
    </>
  );
}

/** It stays through edits, until it is dismissed or something else is opened. */
export function Welcome({ playground }: { playground: Playground }) {
  const { id, example } = playground.workspace;
  const isFirstVisit = () => !preference('welcomed') && example === firstExample.id;
  const [greeted, setGreeted] = useState(() => (isFirstVisit() ? id : undefined));
  const dismiss = () => {
    setPreference('welcomed', 'yes');
    setGreeted(undefined);
  };
  if (greeted !== id) return null;
  const { open, realSources } = commandsOf(playground);
  return (
    <aside class="welcome" aria-label="Welcome">
      <p>
        <b>This is TableGen, the language in which LLVM describes a processor.</b>{' '}
        <span>
          <button type="button" class="link" onClick={() => selectOpcode(playground)}>
            Change the opcode of ADD
          </button>
          , and its encoding follows as you type.
        </span>
      </p>
      <div class="welcome-ways">
        <a href="./tour/">
          <Way icon="book" title="Learn TableGen" detail="Short lessons with tasks" />
        </a>
        <button type="button" onClick={open.run}>
          <Way icon="open" title="Open your files" detail="They stay in this browser" />
        </button>
        <button type="button" onClick={realSources.run}>
          <Way icon="chip" title={realSources.title} detail="RISC-V, X86, Arith and more" />
        </button>
      </div>
      <IconButton icon="close" label="Dismiss the welcome" onClick={dismiss} />
    </aside>
  );
}
