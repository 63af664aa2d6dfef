// Reads the lines of a `check` block. docs/guides/lessons.md describes them.
import { parseAlternatives, parseWritten, unescape, type Written } from './pattern';

/** A def, then the fields that lead from it, then perhaps some bits of the last. */
export interface Path {
  text: string;
  def: string;
  fields: string[];
  bits?: { from: number; to: number };
}

/** A claim about what a backend answers. */
export type Question =
  | { kind: 'members'; def: string; registers: string[] }
  | { kind: 'encodes' | 'decodes'; line: string; word: string }
  | { kind: 'round-trip'; line: string }
  | { kind: 'selects'; dag: Written; result: string }
  | { kind: 'prints'; def: string; text: string }
  | { kind: 'rewrites'; def: string; before: string; after: string }
  | { kind: 'template'; template: string; text: string; wanted: boolean };

export type Claim =
  | Question
  | { kind: 'exists'; def: string; wanted: boolean }
  | { kind: 'class'; path: Path; name: string }
  | { kind: 'declares'; name: string; field: string }
  | { kind: 'type'; path: Path; type: string }
  | { kind: 'equals'; path: Path; choices: Written[]; anyOrder: boolean }
  | { kind: 'differs'; path: Path; from: Written }
  | { kind: 'element'; path: Path; element: Written; wanted: boolean }
  | { kind: 'count'; name: string; count: number }
  | { kind: 'problem'; severity: 'error' | 'warning' | 'note'; code: string; says: string }
  | { kind: 'no-problem'; code: string }
  | { kind: 'no-warnings' }
  | { kind: 'output'; action: string; text: string };

export type Check = Claim & { advice: string };

/** Checks that look at one evaluation. */
export interface Block {
  /** TableGen that is put after the learner's text. */
  added: string;
  /** The `$names` in place of which the learner may choose others. */
  freeNames: string[];
  checks: Check[];
}

const PATH = String.raw`(\w+(?:\.\w+)*(?:\{\d+(?:\.\.\.\d+)?\})?)`;
const WORD = '(0x[\\da-f]+)';

function parsePath(text: string): Path {
  const [names = '', from, to = from] = text.split(/\{|\.\.\.|\}/).filter(Boolean);
  const [def = '', ...fields] = names.split('.');
  const bits = from === undefined ? undefined : { from: Number(from), to: Number(to) };
  return { text, def, fields, bits };
}

type Form = [pattern: string, build: (a: string, b: string, c: string) => Claim];

const FORMS: Form[] = [
  ['(no )?def (\\w+)', (no, def) => ({ kind: 'exists', def, wanted: no === '' })],
  [`${PATH} is an? (\\w+)`, (path, name) => ({ kind: 'class', path: parsePath(path), name })],
  [
    `${PATH} is not (.+)`,
    (path, value) => ({ kind: 'differs', path: parsePath(path), from: parseWritten(value) }),
  ],
  ['class (\\w+) has (\\w+)', (name, field) => ({ kind: 'declares', name, field })],
  [`${PATH} has type (\\S+)`, (path, type) => ({ kind: 'type', path: parsePath(path), type })],
  [
    `${PATH} = (.+?)( in any order)?`,
    (path, values, anyOrder) => ({
      kind: 'equals',
      path: parsePath(path),
      choices: parseAlternatives(values),
      anyOrder: anyOrder !== '',
    }),
  ],
  [
    `${PATH} (includes|excludes) (.+)`,
    (path, verb, element) => ({
      kind: 'element',
      path: parsePath(path),
      element: parseWritten(element),
      wanted: verb === 'includes',
    }),
  ],
  [
    '(\\d+) defs? of class (\\w+)',
    (count, name) => ({ kind: 'count', name, count: Number(count) }),
  ],
  [
    '(error|warning) ([a-z-]+)(?: saying "(.+)")?',
    (severity, code, says) => ({
      kind: 'problem',
      severity: severity === 'error' ? 'error' : 'warning',
      code,
      says: unescape(says),
    }),
  ],
  [
    'dump "(.+)"',
    (says) => ({ kind: 'problem', severity: 'note', code: 'dump', says: unescape(says) }),
  ],
  ['no warnings', () => ({ kind: 'no-warnings' })],
  ['no ([a-z-]+)', (code) => ({ kind: 'no-problem', code })],
  ['([a-z-]+) writes "(.+)"', (action, text) => ({ kind: 'output', action, text: unescape(text) })],
  ['(\\w+) holds (.+)', (def, names) => ({ kind: 'members', def, registers: names.split(/ +/) })],
  [`"(.+)" encodes as ${WORD}`, (line, word) => ({ kind: 'encodes', line, word })],
  [`${WORD} decodes as "(.+)"`, (word, line) => ({ kind: 'decodes', line, word })],
  ['"(.+)" decodes back', (line) => ({ kind: 'round-trip', line })],
  [
    '(\\(.+\\)) selects (.+)',
    (dag, result) => ({ kind: 'selects', dag: parseWritten(dag), result }),
  ],
  ['(\\w+) prints "(.+)"', (def, text) => ({ kind: 'prints', def, text: unescape(text) })],
  [
    '(\\w+) rewrites "(.+)" to "(.+)"',
    (def, before, after) => ({
      kind: 'rewrites',
      def,
      before: unescape(before),
      after: unescape(after),
    }),
  ],
  [
    '(\\S+\\.jinja) (writes|does not write) "(.+)"',
    (template, verb, text) => ({
      kind: 'template',
      template,
      text: unescape(text),
      wanted: verb === 'writes',
    }),
  ],
];

function parseClaim(line: string): Claim {
  for (const [pattern, build] of FORMS) {
    const found = new RegExp(`^${pattern}$`).exec(line);
    if (found) return build(found[1] ?? '', found[2] ?? '', found[3] ?? '');
  }
  throw new Error(`\`${line}\` is not a check; one looks like \`Desk.Watts = 60\``);
}

/** Throws an error that quotes the line at fault. */
export function parseBlock(text: string): Block {
  const block: Block = { added: '', freeNames: [], checks: [] };
  for (const line of text.split('\n').map((each) => each.trimEnd())) {
    if (line === '') continue;
    if (/^\s/.test(line)) {
      const check = block.checks.at(-1);
      if (!check) throw new Error(`the advice \`${line.trim()}\` has no check above it`);
      check.advice = `${check.advice} ${line.trim()}`.trim();
    } else if (line.startsWith('with ')) {
      block.added += `${line.slice('with '.length)}\n`;
    } else if (line.startsWith('any names for ')) {
      block.freeNames.push(...(line.match(/\$\w+/g) ?? []));
    } else {
      block.checks.push({ ...parseClaim(line), advice: '' });
    }
  }
  return block;
}
