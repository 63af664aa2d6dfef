// The top bar: what is open, ways to open something else, sharing, and the settings.
import type { Language } from '#wasm';
import { Icon } from '../components/icon';
import { keyName } from '../components/keys';
import { ThemeButton } from '../components/theme-button';
import { LANGUAGES } from '../engine/languages';
import { originName } from '../workspace/workspace';
import { act } from './act';
import { CommandButton } from './command-button';
import { commandsOf, type Command } from './commands';
import { HistoryButtons } from './history-buttons';
import type { Playground } from './playground';

export function LanguageSelect(props: { value: Language; onChange: (value: Language) => void }) {
  return (
    <select
      aria-label="Language"
      title="The TableGen of a release of LLVM, or of its main branch"
      value={props.value}
      onChange={({ currentTarget }) => props.onChange(currentTarget.value as Language)}
    >
      {Object.entries(LANGUAGES).map(([value, name]) => (
        <option value={value}>{name}</option>
      ))}
    </select>
  );
}

function PaletteButton({ command: { title, keys: [key = ''] = [], run } }: { command: Command }) {
  return (
    <button type="button" class="palette-button" aria-label={title} onClick={run}>
      <Icon name="search" />
      <span class="grow">{title}</span>
      <kbd aria-hidden="true">{keyName(key)}</kbd>
    </button>
  );
}

export function Header({ playground }: { playground: Playground }) {
  const { workspace } = playground;
  const origin = originName(workspace);
  const commands = commandsOf(playground);
  return (
    <header class="header">
      <h1>
        <img src="./icon.svg" alt="" width="20" height="20" /> <span>tdlab</span>
      </h1>
      <span class="workspace-title">
        {workspace.title}
        {origin !== undefined && <span class="muted"> in {origin}</span>}
      </span>
      <PaletteButton command={commands.palette} />
      <HistoryButtons playground={playground} />
      <nav aria-label="Learn">
        <a href="./tour/">Tour</a>
        <a href="./reference/">Reference</a>
      </nav>
      <CommandButton command={commands.open} isLabelled />
      <CommandButton command={commands.gallery} isLabelled />
      <CommandButton command={commands.share} isLabelled />
      <input
        id="file-picker"
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          currentTarget.value = '';
          void act(playground, (it) => it.addFiles(playground, files));
        }}
      />
      <LanguageSelect value={workspace.language} onChange={(it) => playground.setLanguage(it)} />
      <CommandButton command={commands.settings} />
      <ThemeButton />
    </header>
  );
}
