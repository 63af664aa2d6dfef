// Takes from the Why view's answers the part that the API promises.
import type { WhyFact, WhyField, WhyOrigin, WhyStatement } from '#wasm';
import { placed } from './shapes';
import type { DefExplanation, FieldExplanation, Input, Statement } from './tdlab';

function input({ name, value, source, place }: WhyFact): Input {
  return { name, value: value.join(''), source, ...placed(place) };
}

function statement({ title, text, place, inputs }: WhyStatement): Statement {
  return { title, text, ...placed(place), inputs: inputs.map(input) };
}

export function explainField({ type, value, steps, ranges }: WhyField): FieldExplanation {
  return {
    type,
    value: value.join(''),
    steps: steps.map((step) => ({
      ...statement(step.statement),
      value: step.value.join(''),
      fate: step.fate,
      reads: step.reads.map((read) => ({
        record: read.source,
        field: read.name,
        value: read.value.join(''),
      })),
    })),
    bits: ranges.map(({ high, low, label, step }) => ({
      high,
      low,
      label,
      ...(step !== undefined && { step }),
    })),
  };
}

export function explainDef({ name, statements, parents }: WhyOrigin): DefExplanation {
  return {
    name: name.map(input),
    statements: statements.map(statement),
    parents: parents.map(statement),
  };
}
