// Holds a claim against what a backend answers: a word, a selection, a piece of IR, a template's text.
import type { MlirRewrite, MlirSample } from '#wasm';
import { Superseded } from '../../engine/project';
import { Difference, needDef, type Evaluated } from './records';
import { selectedFor } from './selection';
import type { Question } from './syntax';
import { describeProblem, quote } from './wording';

/** The words and marks of a text, so that its spacing does not matter. */
const spaced = (text: string) => ` ${(text.match(/\w+|\S/g) ?? []).join(' ')} `;
const isSame = (one: string, other: string) => spaced(one) === spaced(other);

/** A backend's refusal to answer is a difference too. */
function answered<T>(subject: string, answer: Promise<T>): Promise<T> {
  return answer.catch((error: unknown) => {
    if (!(error instanceof Error) || error instanceof Superseded) throw error;
    throw new Difference(`${quote(subject)} gets no answer: ${error.message.replace(/\.$/, '')}.`);
  });
}

async function cardOf(evaluated: Evaluated, def: string) {
  await needDef(evaluated, def);
  return answered(def, evaluated.query('show', def));
}

async function encode(evaluated: Evaluated, line: string): Promise<string> {
  const [encoded] = await answered(line, evaluated.query('encode', [line], {}));
  if (encoded?.word) return encoded.word;
  throw new Difference(`${quote(line)} cannot be encoded: ${encoded?.problem ?? ''}.`);
}

async function decode(evaluated: Evaluated, word: string): Promise<string> {
  const [decoded] = await answered(word, evaluated.query('decode', [word], {}));
  if (decoded?.text) return decoded.text;
  throw new Difference(`${quote(word)} cannot be decoded: ${decoded?.problem ?? ''}.`);
}

const printed = ({ custom, generic }: MlirSample) =>
  custom?.map(({ text }) => text).join('') ?? generic;

function sidesOf({ before, after, replacements }: MlirRewrite): [string, string] {
  const made = after.length > 0 ? after : replacements.map(([, value]) => value);
  return [before.join('; '), made.join('; ')];
}

/** Numbers the values and attributes of some IR as they come, so that their names do not matter. */
function unnamed(ir: string): string {
  const names = [...new Set(ir.match(/[%$]\w+/g))];
  return ir.replace(/[%$]\w+/g, (name) => `%${names.indexOf(name)}`);
}

/** The line of `output` that starts most like `wanted`, which is probably the attempt at it. */
function nearestLine(output: string, wanted: string): string | undefined {
  const bare = (text: string) => text.toLowerCase().replace(/[\s_]/g, '');
  const goal = bare(wanted);
  const shared = (line: string) => {
    const differs = Array.from(bare(line)).findIndex((letter, at) => letter !== goal[at]);
    return differs < 0 ? bare(line).length : differs;
  };
  const [best] = output.split('\n').sort((a, b) => shared(b) - shared(a));
  return best && shared(best) > goal.length / 3 ? best.trim() : undefined;
}

async function differenceInText(
  { template, text, wanted }: Question & { kind: 'template' },
  evaluated: Evaluated,
) {
  const { text: output, problems } = await answered(template, evaluated.query('render', template));
  if (output === undefined) {
    const error = problems.find(({ severity }) => severity === 'error');
    return error ? describeProblem(error) : `\`${template}\` writes nothing.`;
  }
  if (spaced(output).includes(spaced(text)) === wanted) return false;
  if (!wanted) return `\`${template}\` writes ${quote(text)}; it should not.`;
  const near = text.includes('\n') ? undefined : nearestLine(output, text);
  const lines = quote(text.replaceAll('\n', ' '));
  return near
    ? `\`${template}\` writes ${quote(near)} where it should write ${lines}.`
    : `\`${template}\` does not write ${lines}; it should.`;
}

/** Says how the answer differs from the claim, if it does; or throws that as a `Difference`. */
export async function differenceInAnswer(
  claim: Question,
  evaluated: Evaluated,
): Promise<string | false> {
  const differs = (subject: string, verb: string, actual: string, expected: string) =>
    !isSame(actual, expected) &&
    `${quote(subject)} ${verb} ${quote(actual)}; it should be ${quote(expected)}.`;
  switch (claim.kind) {
    case 'members': {
      const card = await cardOf(evaluated, claim.def);
      if (card.kind !== 'registerClass') return `\`${claim.def}\` should be a register class.`;
      const names = card.members.map(({ register }) => register.name);
      return (
        names.toSorted().join() !== claim.registers.toSorted().join() &&
        `\`${claim.def}\` holds ${quote(names.join(' '))}; it should hold ${quote(claim.registers.join(' '))}.`
      );
    }
    case 'encodes':
      return differs(claim.line, 'is encoded as', await encode(evaluated, claim.line), claim.word);
    case 'decodes':
      return differs(claim.word, 'is decoded as', await decode(evaluated, claim.word), claim.line);
    case 'round-trip': {
      const word = await encode(evaluated, claim.line);
      const line = await decode(evaluated, word);
      return (
        !isSame(line, claim.line) &&
        `${quote(claim.line)} is encoded as \`${word}\`, but that is decoded as ${quote(line)}.`
      );
    }
    case 'selects': {
      const { dag, result } = claim;
      const [first] = await answered(dag.text, evaluated.query('patternCandidates', dag.text));
      if (!first) return `No pattern selects ${quote(dag.text)}; one should.`;
      return differs(dag.text, 'is selected as', selectedFor(dag.pattern, first.selection), result);
    }
    case 'prints': {
      const card = await cardOf(evaluated, claim.def);
      if (card.kind !== 'op') return `\`${claim.def}\` should be an op.`;
      const samples = card.samples.map(printed);
      return (
        !samples.some((sample) => isSame(sample, claim.text)) &&
        `\`${claim.def}\` is printed as ${samples.map(quote).join(' or ')}; it should be ${quote(claim.text)}.`
      );
    }
    case 'rewrites': {
      const card = await cardOf(evaluated, claim.def);
      if (card.kind !== 'rewrite') return `\`${claim.def}\` should be a rewrite.`;
      const [before, after] = sidesOf(card);
      if (!isSame(unnamed(before), unnamed(claim.before)))
        return `\`${claim.def}\` matches ${quote(before)}; it should match ${quote(claim.before)}.`;
      return (
        !isSame(unnamed(`${before} ${after}`), unnamed(`${claim.before} ${claim.after}`)) &&
        `\`${claim.def}\` turns ${quote(before)} into ${quote(after)}; it should turn ${quote(claim.before)} into ${quote(claim.after)}.`
      );
    }
    case 'template':
      return differenceInText(claim, evaluated);
  }
}
