// The button that goes between the system's theme and its opposite, and remembers the choice.
import { useLayoutEffect } from 'preact/hooks';
import { preference, setPreference } from '../workspace/storage';
import { IconButton } from './controls';

function applyTheme(): void {
  document.documentElement.dataset.theme = preference('theme') ?? 'system';
}

export const switchTheme = {
  title: 'Switch between light and dark',
  run(): void {
    const opposite = matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark';
    setPreference(
      'theme',
      document.documentElement.dataset.theme === opposite ? 'system' : opposite,
    );
    applyTheme();
  },
};

export function ThemeButton() {
  useLayoutEffect(applyTheme, []);
  return <IconButton icon="theme" label={switchTheme.title} onClick={() => switchTheme.run()} />;
}
