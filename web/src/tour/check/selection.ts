// Spells what a pattern makes of a DAG in that DAG's own values, whatever the pattern calls them.
import type { PatternEntry } from '#wasm';
import { parseWritten, type Argument, type Pattern } from './pattern';

/** The types and predicates with which the selector's table marks each value, as in `imm:i32<imm6>`. */
const MARKS = /<[^>]*>|:\w+|:\{[^}]*\}/g;

const whole = (pattern: Pattern): Argument => ({ pattern, name: undefined });
const treeOf = (typed: string) => whole(parseWritten(typed.replace(MARKS, '')).pattern);

/** Each `$name` of a pattern's source, with the piece of the DAG that it matches. */
function bindings({ pattern, name }: Argument, matched: Argument): [string, Argument][] {
  const pieces = matched.pattern.kind === 'dag' ? matched.pattern.items : [];
  const inner = (pattern.kind === 'dag' ? pattern.items : []).flatMap((item, at) =>
    pieces[at] ? bindings(item, pieces[at]) : [],
  );
  return name ? [[name, matched], ...inner] : inner;
}

function spell({ pattern, name }: Argument, bound?: ReadonlyMap<string, Argument>): string {
  const value = name && bound?.get(name);
  if (value) return spell(value);
  if (name) return name;
  if (pattern.kind === 'int') return String(pattern.value);
  if (pattern.kind !== 'dag') return pattern.kind === 'term' ? pattern.text : '?';
  const [operator, ...operands] = pattern.items.map((item) => spell(item, bound));
  return `(${[operator, operands.join(', ')].join(' ').trim()})`;
}

export function selectedFor(dag: Pattern, { source, result }: PatternEntry): string {
  return spell(treeOf(result), new Map(bindings(treeOf(source), whole(dag))));
}
