// Draws Markdown as elements. HTML in it is shown as text.
import type { MarkedToken, Token, Tokens } from 'marked';
import type { ComponentChildren } from 'preact';
import { Code } from '../code';
import { fenceOf, known, type Fence } from './tokens';
import './markdown.css';

/** Gives what is to stand at the foot of a code block, such as a button. */
type Footer = (fence: Fence) => ComponentChildren;

const CHANGES: Record<string, 'ins' | 'del'> = { '+': 'ins', '-': 'del' };

function Diff({ text }: { text: string }) {
  return text.split('\n').map((line) => {
    const Line = CHANGES[line.charAt(0)] ?? 'span';
    if (line.startsWith('@@')) return <span class="muted">{'  ⋮\n'}</span>;
    return (
      <Line>
        <span class="diff-mark">{line.charAt(0) || ' '} </span>
        <Code text={line.slice(1)} />
        {'\n'}
      </Line>
    );
  });
}

function CodeBlock({ fence, footer }: { fence: Fence; footer: Footer | undefined }) {
  const { language, text } = fence;
  return (
    <div class="code-block">
      <pre tabIndex={0}>
        {language === 'diff' ? (
          <Diff text={text} />
        ) : language === 'tablegen' || language === 'jinja' ? (
          <Code text={text} language={language} />
        ) : (
          <code>{text}</code>
        )}
      </pre>
      {footer?.(fence)}
    </div>
  );
}

function Table({ header, rows }: Tokens.Table) {
  return (
    <table>
      <thead>
        <tr>
          {header.map((cell) => (
            <th>{draw(cell.tokens)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {row.map((cell) => (
              <td>{draw(cell.tokens)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A link may be relative, or lead to the web; it may not run a script. */
const isSafe = (href: string) => /^(https?:|[^:]*$)/i.test(href);

function drawToken(token: MarkedToken, footer?: Footer): ComponentChildren {
  switch (token.type) {
    case 'paragraph':
      return <p>{draw(token.tokens)}</p>;
    case 'heading':
      return <h2>{draw(token.tokens)}</h2>;
    case 'blockquote':
      return <blockquote>{draw(token.tokens, footer)}</blockquote>;
    case 'list':
      return token.ordered ? <ol>{draw(token.items)}</ol> : <ul>{draw(token.items)}</ul>;
    case 'list_item':
      return <li>{draw(token.tokens)}</li>;
    case 'table':
      return <Table {...token} />;
    case 'code':
      return <CodeBlock fence={fenceOf(token)} footer={footer} />;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'strong':
      return <strong>{draw(token.tokens)}</strong>;
    case 'em':
      return <em>{draw(token.tokens)}</em>;
    case 'link':
      return <a href={isSafe(token.href) ? token.href : undefined}>{draw(token.tokens)}</a>;
    case 'text':
      return token.tokens ? draw(token.tokens) : token.text;
    case 'br':
      return <br />;
    case 'hr':
      return <hr />;
    case 'escape':
    case 'image':
      return token.text;
    case 'html':
    case 'del':
    case 'checkbox':
      return token.raw;
    case 'space':
    case 'def':
      return null;
  }
}

const draw = (tokens: Token[], footer?: Footer): ComponentChildren =>
  known(tokens).map((token) => drawToken(token, footer));

export function Markdown({ tokens, footer }: { tokens: Token[]; footer?: Footer }) {
  return <>{draw(tokens, footer)}</>;
}
