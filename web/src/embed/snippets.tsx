// The playground's Embed panel, which writes the HTML for the element or for an iframe.
import { useState } from 'preact/hooks';
import { useAwaited } from '../components/awaited';
import { Callout, Segmented } from '../components/controls';
import { CopyButton } from '../components/export-buttons';
import type { Workspace } from '../workspace/workspace';
import { elementSnippet, iframeSnippet } from './snippet-text';
import './snippets.css';

const FORMS = [
  { value: 'element', label: 'Script and element' },
  { value: 'iframe', label: 'Iframe' },
] as const;

const ADVICE = {
  element:
    'It fits its content, takes the page’s theme, and reads as plain code without JavaScript. A page needs the script once.',
  iframe: 'For sites that allow no scripts. It keeps every file, setting and option of the view.',
};

/** Beyond this, the text is copied without being shown. */
const LONGEST_SHOWN = 100_000;

export default function Snippets(props: { workspace: Workspace; fails?: boolean }) {
  const { workspace, fails = false } = props;
  const [form, setForm] = useState<keyof typeof ADVICE>('element');
  const [readOnly, setReadOnly] = useState(false);
  const home = new URL('.', location.href);

  const snippet = useAwaited(async () => {
    const write = form === 'element' ? elementSnippet : iframeSnippet;
    try {
      return await write(workspace, { home: home.href, readOnly, fails });
    } catch {
      return new Error('These files are too large to embed.');
    }
  }, [workspace, form, readOnly, fails]);

  return (
    <div class="snippets">
      <div class="snippets-choices">
        <Segmented label="Form of embedding" options={FORMS} value={form} onChange={setForm} />
        <label>
          <input
            type="checkbox"
            checked={readOnly}
            onChange={(event) => setReadOnly(event.currentTarget.checked)}
          />{' '}
          Read-only
        </label>
        <span class="grow" />
        {typeof snippet === 'string' && <CopyButton label="Copy HTML" text={snippet} />}
      </div>
      {snippet instanceof Error ? (
        <Callout tone="error">{snippet.message}</Callout>
      ) : (
        <textarea
          aria-label="HTML to embed"
          aria-busy={snippet === undefined}
          readOnly
          rows={9}
          value={
            snippet && snippet.length > LONGEST_SHOWN
              ? 'This is too long to show.'
              : (snippet ?? '')
          }
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
      <p class="muted">{ADVICE[form]}</p>
      {['127.0.0.1', 'localhost', '[::1]'].includes(home.hostname) && (
        <Callout tone="warning">
          Only this machine can reach <code>{home.href}</code>. For a public page, put the site on a
          server and use that address.
        </Callout>
      )}
    </div>
  );
}
