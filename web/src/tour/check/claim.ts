// Holds one claim against an evaluation, and words the difference.
import type { Problem } from '#wasm';
import {
  defsOfClass,
  Difference,
  findRecord,
  follow,
  isA,
  needDef,
  type Evaluated,
} from './records';
import type { Claim, Path } from './syntax';
import {
  itemsOf,
  matches,
  matchesInAnyOrder,
  parsePrinted,
  spellBits,
  through,
  type Names,
} from './value';

const LONGEST_VALUE = 160;
const MOST_NAMES = 8;

/** A value inside a message, in which backticks mark code. */
function quote(text: string): string {
  const line = text.replaceAll('`', "'").replaceAll('\n', '\\n').replaceAll('\t', '\\t');
  return `\`${line.length > LONGEST_VALUE ? `${line.slice(0, LONGEST_VALUE)}…` : line}\``;
}

export function describeProblem({ severity, message }: Problem, where = ''): string {
  const stop = /[.?]$/.test(message) ? '' : '.';
  return `There is ${severity === 'error' ? 'an' : 'a'} ${severity}${where}: ${message}${stop}`;
}

/** The value at a path, and the way to show it beside `expected`. */
async function valueAt(evaluated: Evaluated, path: Path, expected: string) {
  const { type, value: printed } = await follow(evaluated, path);
  const value = parsePrinted(printed);
  const bits = itemsOf(value, '{');
  if (!path.bits) {
    return { value, shown: bits ? spellBits(bits, expected) : printed.replaceAll('?:$', '$') };
  }
  const { from, to } = path.bits;
  if (!bits || Math.max(from, to) >= bits.length) {
    const field = [path.def, ...path.fields].join('.');
    throw new Difference(
      `\`${field}\` has the type \`${type}\`, which has no bit ${Math.max(from, to)}.`,
    );
  }
  const items = through(from, to).map((index) => bits[bits.length - 1 - index] ?? '?');
  return { value: { open: '{', items }, shown: spellBits(items, expected) };
}

/** Says how the evaluation differs from the claim, if it does; or throws that as a `Difference`. */
export async function differenceFrom(
  claim: Claim,
  evaluated: Evaluated,
  names: Names,
): Promise<string | false> {
  const { problems } = evaluated.summary;
  const withNames = (text: string) =>
    quote(text.replace(/\$\w+/g, (name) => names.get(name) ?? name));
  switch (claim.kind) {
    case 'exists':
      if (claim.wanted) return needDef(evaluated, claim.def).then(() => false);
      return (
        !!(await findRecord(evaluated, claim.def)) && `There should be no def \`${claim.def}\`.`
      );
    case 'class': {
      const { path, name } = claim;
      await needDef(evaluated, path.def);
      const details = await findRecord(evaluated, (await follow(evaluated, path)).value);
      return (
        !isA(details, name) && `\`${path.text}\` does not inherit from \`${name}\`; it should.`
      );
    }
    case 'declares': {
      const { name, field } = claim;
      const details = await findRecord(evaluated, name, 'class');
      if (!details) return `There is no class \`${name}\`.`;
      return (
        !details.fields.some((each) => each.name === field) &&
        `The class \`${name}\` has no field \`${field}\`.`
      );
    }
    case 'type': {
      const { type } = await follow(evaluated, claim.path);
      // A field's type is printed as `code` or `string` according to its value.
      const plain = (text: string) => text.replace(/^field /, '').replace(/^code$/, 'string');
      return (
        plain(type) !== plain(claim.type) &&
        `\`${claim.path.text}\` has the type \`${type}\`; it should have \`${claim.type}\`.`
      );
    }
    case 'equals': {
      const { path, choices, anyOrder } = claim;
      const first = choices[0]?.text ?? '';
      const { value, shown } = await valueAt(evaluated, path, first);
      const agrees = anyOrder ? matchesInAnyOrder : matches;
      return (
        !choices.some((choice) => agrees(choice.value, value, names)) &&
        `\`${path.text}\` is ${quote(shown)}; it should be ${withNames(first)}${anyOrder ? ', in any order' : ''}.`
      );
    }
    case 'differs': {
      const { path, from } = claim;
      const { value, shown } = await valueAt(evaluated, path, from.text);
      return (
        matches(from.value, value, names) &&
        `\`${path.text}\` is ${quote(shown)}; it should be something else.`
      );
    }
    case 'element': {
      const { path, element, wanted } = claim;
      const { value, shown } = await valueAt(evaluated, path, '');
      const found = itemsOf(value, '[')?.some((item) => matches(element.value, item, names));
      return (
        found !== wanted &&
        `\`${path.text}\` is ${quote(shown)}; it should ${wanted ? '' : 'not '}include ${withNames(element.text)}.`
      );
    }
    case 'count': {
      const defs = await defsOfClass(evaluated, claim.name);
      const some = [
        ...defs.slice(0, MOST_NAMES).map(quote),
        ...(defs.length > MOST_NAMES ? ['…'] : []),
      ];
      const there = defs.length === 1 ? 'There is 1 def' : `There are ${defs.length} defs`;
      return (
        defs.length !== claim.count &&
        `${there} of class \`${claim.name}\`${defs.length ? ` (${some.join(', ')})` : ''}; there should be ${claim.count}.`
      );
    }
    case 'problem': {
      const { severity, code, says } = claim;
      const found = problems.filter((each) => each.code === code && each.severity === severity);
      if (found.some(({ message }) => message.includes(says))) return false;
      const what = code === 'dump' ? '`dump`' : `${severity} \`${code}\``;
      if (found.length > 0) return `No ${what} says ${quote(says)}; one should.`;
      return `The program should give the ${what}${says && ` saying ${quote(says)}`}, but does not.`;
    }
    case 'no-problem':
    case 'no-warnings': {
      const found = problems.find(({ code, severity }) =>
        claim.kind === 'no-problem' ? code === claim.code : severity === 'warning',
      );
      return found !== undefined && describeProblem(found);
    }
    case 'output': {
      const error = problems.find(({ severity }) => severity === 'error');
      if (error) return describeProblem(error);
      const generated = await evaluated.query('generate', claim.action);
      const [refusal] = generated.output ? [] : generated.problems;
      if (refusal) return describeProblem(refusal);
      const output = new TextDecoder().decode(generated.output);
      return (
        !output.includes(claim.text) &&
        `The output of \`-${claim.action}\` does not hold ${quote(claim.text)}; it should.`
      );
    }
  }
}
