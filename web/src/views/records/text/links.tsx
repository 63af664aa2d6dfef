// Links to the page of a record or a field, and values whose references are such links.
import { createContext, type ComponentChildren } from 'preact';
import { useContext } from 'preact/hooks';
import type { RecordKind } from '#wasm';
import { Code } from '../../../components/code';

/** Opens a selection: `Name`, `Name.Field`, `class Name` or `class Name.Field`. */
export const Navigation = createContext<(selection: string) => void>(() => undefined);

export function selectionOf(kind: RecordKind, name: string): string {
  return kind === 'class' ? `class ${name}` : name;
}

export function Link(props: { to: string; title?: string; children: ComponentChildren }) {
  const open = useContext(Navigation);
  return (
    <button type="button" class="record-link" title={props.title} onClick={() => open(props.to)}>
      {props.children}
    </button>
  );
}

/** `pieces` are plain text and the names of defs in turn. */
export function Value({ pieces }: { pieces: string[] }) {
  return (
    <span class="record-value">
      {pieces.map((piece, index) => {
        if (index % 2) return <Link to={piece}>{piece}</Link>;
        // Most pieces of a list are commas, which are not worth parsing.
        return /[\w"?]/.test(piece) ? <Code text={piece} /> : piece;
      })}
    </span>
  );
}
