// The top bar: what is open, ways to open something else, sharing, and the settings.
import type { Language } from '#wasm';
import { IconButton } from '../components/controls';
import { Icon, type IconName } from '../components/icon';
import { ThemeButton } from '../components/theme-button';
import { LANGUAGES } from '../engine/languages';
import { originName } from '../workspace/workspace';
import { act } from './act';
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

export function Header({ playground }: { playground: Playground }) {
  const { workspace, dialog } = playground;
  const origin = originName(workspace);
  const opener = (kind: 'open' | 'gallery' | 'share', icon: IconName, label: string) => (
    <button type="button" class="button" onClick={() => (dialog.value = { kind })}>
      <Icon name={icon} /> {label}
    </button>
  );
  return (
    <header class="header">
      <h1>
        <img src="./icon.svg" alt="" width="20" height="20" /> <span>tdlab</span>
      </h1>
      <span class="workspace-title">
        {workspace.title}
        {origin !== undefined && <span class="muted"> in {origin}</span>}
      </span>
      <HistoryButtons playground={playground} />
      <nav aria-label="Learn">
        <a href="./tour/">Tour</a>
        <a href="./reference/">Reference</a>
      </nav>
      {opener('open', 'open', 'Open')}
      {opener('gallery', 'gallery', 'Gallery')}
      {opener('share', 'link', 'Share')}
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
      <IconButton
        icon="settings"
        label="Settings"
        onClick={() => (dialog.value = { kind: 'settings' })}
      />
      <ThemeButton />
    </header>
  );
}
