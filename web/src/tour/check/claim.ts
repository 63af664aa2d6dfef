// Holds one claim against an evaluation, and words the difference.
import { differenceInAnswer } from './answers';
import { through } from './pattern';
import {
  defIn,
  defsOfClass,
  Difference,
  findRecord,
  follow,
  needDef,
  type Evaluated,
  type Reached,
} from './records';
import { spellBits } from './spell-bits';
import type { Claim, Path } from './syntax';
import { bitsOf, elementsOf, matches, matchesInAnyOrder, type Names } from './value';
import { describeProblem, quote } from './wording';

const MOST_NAMES = 8;

/** The value at a path, shown in the way that suits `expected`. */
async function valueAt(evaluated: Evaluated, path: Path, expected: string): Promise<Reached> {
  const whole = await follow(evaluated, path);
  const bits = bitsOf(whole);
  if (!path.bits) {
    const shown = bits ? spellBits(bits, expected) : whole.shown.replaceAll('?:$', '$');
    return { ...whole, shown };
  }
  const { from, to } = path.bits;
  if (!bits || Math.max(from, to) >= bits.length) {
    const field = [path.def, ...path.fields].join('.');
    throw new Difference(
      `\`${field}\` has the type \`${whole.type}\`, which has no bit ${Math.max(from, to)}.`,
    );
  }
  const slice = through(from, to).map((index) => bits[bits.length - 1 - index] ?? null);
  const type = `bits<${slice.length}>`;
  return { value: slice.toReversed(), type, shown: spellBits(slice, expected) };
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
      const def = await defIn(evaluated, await follow(evaluated, path));
      return (
        !def?.classes.includes(name) &&
        `\`${path.text}\` does not inherit from \`${name}\`; it should.`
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
      const plain = (text: string) => (text === 'code' ? 'string' : text);
      return (
        plain(type) !== plain(claim.type) &&
        `\`${claim.path.text}\` has the type \`${type}\`; it should have \`${claim.type}\`.`
      );
    }
    case 'equals': {
      const { path, choices, anyOrder } = claim;
      const first = choices[0]?.text ?? '';
      const actual = await valueAt(evaluated, path, first);
      const agrees = anyOrder ? matchesInAnyOrder : matches;
      return (
        !choices.some((choice) => agrees(choice.pattern, actual, names)) &&
        `\`${path.text}\` is ${quote(actual.shown)}; it should be ${withNames(first)}${anyOrder ? ', in any order' : ''}.`
      );
    }
    case 'differs': {
      const { path, from } = claim;
      const actual = await valueAt(evaluated, path, from.text);
      return (
        matches(from.pattern, actual, names) &&
        `\`${path.text}\` is ${quote(actual.shown)}; it should be something else.`
      );
    }
    case 'element': {
      const { path, element, wanted } = claim;
      const actual = await valueAt(evaluated, path, '');
      const found = elementsOf(actual)?.some((item) => matches(element.pattern, item, names));
      return (
        found !== wanted &&
        `\`${path.text}\` is ${quote(actual.shown)}; it should ${wanted ? '' : 'not '}include ${withNames(element.text)}.`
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
    case 'members':
    case 'encodes':
    case 'decodes':
    case 'round-trip':
    case 'selects':
    case 'prints':
    case 'rewrites':
    case 'template':
      return differenceInAnswer(claim, evaluated);
  }
}
