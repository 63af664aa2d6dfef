// Links to the page of a record or a field, and values whose references are such links.
import { createContext, type ComponentChildren } from 'preact';
import { useContext } from 'preact/hooks';
import type { RecordKind, Shown } from '#wasm';
import { Code } from '../../../components/code';
import { selectionOfDef } from '../../../engine/query';

/** Opens a selection: `Name`, `Name.Field`, `class Name` or `class Name.Field`. */
export const Navigation = createContext<(selection: string) => void>(() => undefined);

export function selectionOf(kind: RecordKind, name: string): string {
  return kind === 'class' ? `class ${name}` : selectionOfDef(name);
}

export function Link(props: { to: string; title?: string; children: ComponentChildren }) {
  const open = useContext(Navigation);
  return (
    <button type="button" class="record-link" title={props.title} onClick={() => open(props.to)}>
      {props.children}
    </button>
  );
}

const written = (piece: Shown[number]) => (typeof piece === 'string' ? piece : piece.written);

/** A value's text as `Value` shows it. */
export const writtenText = (pieces: Shown) => pieces.map(written).join('');

/** `pieces` are plain text and the names of defs in turn. */
export function Value({ pieces }: { pieces: Shown }) {
  return (
    <span class="record-value">
      {pieces.map((piece, index) => {
        const text = written(piece);
        // Most pieces of a list are commas, which are not worth parsing.
        if (index % 2 === 0) return /[\w"?]/.test(text) ? <Code text={text} /> : text;
        const name = typeof piece === 'string' ? undefined : piece.text;
        return (
          <Link to={selectionOfDef(name ?? text)} title={name}>
            {text}
          </Link>
        );
      })}
    </span>
  );
}
