// The top bar: what is open, ways to open something else, and the settings.
import { useRef } from 'preact/hooks';
import type { Language } from '#wasm';
import { Icon } from '../components/icon';
import { ThemeButton } from '../components/theme-button';
import type { Playground } from './playground';

export function Header({ playground }: { playground: Playground }) {
  const { workspace, keeper, dialog } = playground;
  const picker = useRef<HTMLInputElement>(null);
  return (
    <header class="header">
      <h1>
        <img src="./icon.svg" alt="" width="20" height="20" /> tdlab
      </h1>
      <span class="workspace-title">{workspace.title}</span>
      <button type="button" class="button" onClick={() => (dialog.value = { kind: 'gallery' })}>
        <Icon name="gallery" /> Gallery
      </button>
      <button type="button" class="button" onClick={() => picker.current?.click()}>
        <Icon name="open" /> Open files
      </button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          void playground.addFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = '';
        }}
      />
      <select
        aria-label="Language"
        title="The TableGen of LLVM 22, or with what LLVM's main branch has added"
        value={workspace.language}
        onChange={({ currentTarget }) =>
          keeper.update({ ...workspace, language: currentTarget.value as Language })
        }
      >
        <option value="22">LLVM 22</option>
        <option value="trunk">Trunk</option>
      </select>
      <ThemeButton />
    </header>
  );
}
