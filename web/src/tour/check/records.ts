// Reads the defs and fields that a check names from an evaluation.
import type { RecordDetails, RecordKind, RecordRow } from '#wasm';
import type { Outcome } from '../../engine/project';
import type { Path } from './syntax';
import { tagged, type Typed } from './value';

export type Evaluated = Pick<Outcome, 'query' | 'summary'>;

/** A way in which the learner's program is not what the task asks for. */
export class Difference extends Error {}

const WINDOW = 200;

/** The records that the Records view lists for a word: those of that name or class, and more. */
async function* candidates(
  evaluated: Evaluated,
  kind: RecordKind,
  text: string,
): AsyncGenerator<RecordRow> {
  for (let start = 0, total = 1; start < total; start += WINDOW) {
    const page = await evaluated.query('recordRows', start, WINDOW, { kind, text, included: true });
    total = page.total;
    yield* page.rows;
  }
}

const isA = (details: RecordDetails | undefined, name: string) =>
  details?.superclasses.some((each) => each.name === name) ?? false;

export async function findRecord(evaluated: Evaluated, name: string, kind: RecordKind = 'def') {
  for await (const row of candidates(evaluated, kind, name)) {
    if (row.name === name) return evaluated.query('recordDetails', kind, row.id);
  }
  return undefined;
}

export async function defsOfClass(evaluated: Evaluated, name: string): Promise<string[]> {
  const names = [];
  for await (const row of candidates(evaluated, 'def', name)) {
    const isParent = row.parents.some((parent) => parent.name === name);
    if (isParent || isA(await evaluated.query('recordDetails', 'def', row.id), name))
      names.push(row.name);
  }
  return names;
}

/** Names are easy to get nearly right: in the wrong case, or with an underscore more or less. */
function nearMiss(name: string, names: string[]): string {
  const bare = (text: string) => text.toLowerCase().replaceAll('_', '');
  const near = names.find((each) => bare(each) === bare(name));
  return near ? `, but there is \`${near}\`` : '';
}

export async function needDef(evaluated: Evaluated, name: string): Promise<RecordDetails> {
  const details = await findRecord(evaluated, name);
  if (details) return details;
  const own = async (kind: RecordKind) => {
    const { rows } = await evaluated.query('recordRows', 0, WINDOW, {
      kind,
      text: '',
      included: false,
    });
    return rows.map((row) => row.name);
  };
  if ((await own('class')).includes(name))
    throw new Difference(`\`${name}\` is a class; it should be a def.`);
  throw new Difference(`There is no def \`${name}\`${nearMiss(name, await own('def'))}.`);
}

export interface Reached extends Required<Typed> {
  /** The value as the Records view shows it, for messages. */
  shown: string;
}

/** The def that a value refers to, if it does. */
export async function defIn(evaluated: Evaluated, { value }: Typed) {
  const name = tagged(value, 'def')?.name;
  return name === undefined ? undefined : evaluated.query('defValues', name);
}

/** The field at the end of a path. A path without fields stands for the def itself. */
export async function follow(evaluated: Evaluated, path: Path): Promise<Reached> {
  await needDef(evaluated, path.def);
  let way = path.def;
  let reached: Reached = { value: { kind: 'def', name: path.def }, type: '', shown: path.def };
  for (const name of path.fields) {
    const def = await defIn(evaluated, reached);
    if (!def) throw new Difference(`\`${way}\` is \`${reached.shown}\`; it should be a def.`);
    const values = new Map(def.fields);
    const field = (await needDef(evaluated, def.name)).fields.find((each) => each.name === name);
    if (!field) {
      const hint = nearMiss(name, [...values.keys()]);
      throw new Difference(`\`${way}\` has no field \`${name}\`${hint}.`);
    }
    way = `${way}.${name}`;
    const type = field.type.replace(/^field /, '');
    reached = { value: values.get(name) ?? null, type, shown: field.value };
  }
  return reached;
}
