// The page that `-gen-dialect-doc` writes, as Markdown or drawn. No text of the user's becomes HTML.
import { Lexer, walkTokens, type MarkedToken } from 'marked';
import { useMemo } from 'preact/hooks';
import { Callout, Segmented, Toolbar } from '../../components/controls';
import { CopyButton, DownloadButton } from '../../components/export-buttons';
import { Markdown } from '../../components/markdown/markdown';
import { known } from '../../components/markdown/tokens';
import { useScroll } from '../../components/scrolls';
import { ProblemDetails } from '../../editor/problem';
import { useQuery } from '../queries';
import { useChoice, useText } from '../state';
import type { ViewProps } from '../view';

/** The one thing that the generator writes in HTML is an op's table of attributes. */
const ATTRIBUTES =
  /^<table>\n<tr><th>Attribute<\/th><th>MLIR Type<\/th><th>Description<\/th><\/tr>\n(.*)\n<\/table>\s*$/s;
const ROW = /<tr><td><code>(.*?)<\/code><\/td><td>(.*?)<\/td><td>(.*?)<\/td><\/tr>$/gms;

function Attributes({ rows }: { rows: string }) {
  return (
    <table>
      <thead>
        <tr>
          <th>Attribute</th>
          <th>MLIR Type</th>
          <th>Description</th>
        </tr>
      </thead>
      <tbody>
        {[...rows.matchAll(ROW)].map(([, name, type, description]) => (
          <tr key={name}>
            <td>
              <code>{name}</code>
            </td>
            <td>{type}</td>
            <td>{description}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Block({ token }: { token: MarkedToken }) {
  if (token.type === 'heading') {
    const Heading = token.depth === 1 ? 'h2' : token.depth === 2 ? 'h3' : 'h4';
    return (
      <Heading data-depth={token.depth}>
        <Markdown tokens={token.tokens} />
      </Heading>
    );
  }
  if (token.type !== 'html')
    return token.raw.trim() === '[TOC]' ? null : <Markdown tokens={[token]} />;
  const rows = ATTRIBUTES.exec(token.raw)?.[1];
  return rows === undefined ? <p>{token.raw}</p> : <Attributes rows={rows} />;
}

/** The page's blocks, without the comment that starts it. A link is only its text. */
function blocksOf(markdown: string): MarkedToken[] {
  const tokens = Lexer.lex(markdown.replaceAll('| &laquo;unnamed&raquo; |', '| «unnamed» |'));
  void walkTokens(tokens, (token) => {
    if (token.type === 'link') Object.assign(token, { type: 'text' });
  });
  return known(tokens).slice(1);
}

export function DialectPage({ results, actions }: ViewProps) {
  const [dialect, setDialect] = useText('mlir.dialect');
  const [form, setForm] = useChoice('mlir.form', ['drawn', 'source']);
  const { value: page, error } = useQuery(results, 'mlirPage', dialect);
  const markdown = page?.markdown ?? '';
  const blocks = useMemo(() => blocksOf(markdown), [markdown]);
  const pane = useScroll<HTMLDivElement>(`page ${form} ${page?.dialect ?? ''}`);
  if (error) return <Callout tone="error">{error}</Callout>;
  if (!page) return null;

  return (
    <>
      <Toolbar>
        {page.dialects.length > 1 && (
          <select
            aria-label="Dialect"
            class="mono"
            value={page.dialect}
            onChange={(event) => setDialect(event.currentTarget.value)}
          >
            {page.dialects.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
        <Segmented
          label="Form of the page"
          options={[
            { value: 'drawn', label: 'Preview' },
            { value: 'source', label: 'Markdown' },
          ]}
          value={form}
          onChange={setForm}
        />
        <code class="grow muted">-gen-dialect-doc</code>
        {markdown && <CopyButton text={markdown} />}
        {markdown && <DownloadButton text={markdown} fileName={`${page.dialect}.md`} />}
      </Toolbar>
      <div
        class="detail-card prose"
        ref={pane}
        role="document"
        aria-label="Documentation"
        tabIndex={0}
      >
        {page.error ? (
          <ProblemDetails problem={page.error} actions={actions} />
        ) : form === 'source' ? (
          <pre>{markdown}</pre>
        ) : (
          blocks.map((token, at) => <Block key={at} token={token} />)
        )}
      </div>
    </>
  );
}
