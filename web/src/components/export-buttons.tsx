// Buttons that take text out of the page: to the clipboard, or to a file.
import { useEffect, useState } from 'preact/hooks';
import { Icon } from './icon';

export function download(fileName: string, content: string | Uint8Array): void {
  const part = typeof content === 'string' ? content : new Uint8Array(content);
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([part], { type: 'application/octet-stream' }));
  link.download = fileName.slice(fileName.lastIndexOf('/') + 1);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function DownloadButton(props: {
  /** The text, or a way to get it once it is wanted. */
  text: string | (() => Promise<string>);
  fileName: string;
}) {
  const { text, fileName } = props;
  const save = async () => download(fileName, typeof text === 'string' ? text : await text());
  return (
    <button type="button" class="button" onClick={() => void save()}>
      <Icon name="download" /> Download
    </button>
  );
}

/** Safari allows a write only during the click, so it is given the text as a promise. */
function copyLater(text: Promise<string>): Promise<void> {
  const blob = text.then((it) => new Blob([it], { type: 'text/plain' }));
  return navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
}

export function CopyButton(props: {
  /** The text, or a way to get it once it is wanted. */
  text: string | (() => Promise<string>);
  label?: string;
}) {
  const { text, label = 'Copy' } = props;
  const [outcome, setOutcome] = useState<'Copied' | 'Could not copy'>();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), 1500);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async () => {
    try {
      await (typeof text === 'string' ? navigator.clipboard.writeText(text) : copyLater(text()));
      setOutcome('Copied');
    } catch {
      setOutcome('Could not copy');
    }
  };
  return (
    <button type="button" class="button" aria-live="polite" onClick={() => void copy()}>
      <Icon name={outcome === 'Copied' ? 'check' : 'copy'} /> {outcome ?? label}
    </button>
  );
}
