// The button that goes between the system's theme and its opposite, and remembers the choice.
import { useLayoutEffect, useState } from 'preact/hooks';
import { preference, setPreference } from '../workspace/storage';
import { IconButton } from './controls';

export function ThemeButton() {
  const [theme, setTheme] = useState(() => preference('theme') ?? 'system');
  useLayoutEffect(() => void (document.documentElement.dataset.theme = theme), [theme]);
  const toggle = () => {
    const opposite = matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark';
    const next = theme === opposite ? 'system' : opposite;
    setTheme(next);
    setPreference('theme', next);
  };
  return <IconButton icon="theme" label="Switch between light and dark" onClick={toggle} />;
}
