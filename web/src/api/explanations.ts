// Takes from the Why view's answers the part that the API promises.
import type { WhyFact, WhyField, WhyOrigin, WhyStatement } from '#wasm';
import { placed, type Marked } from './shapes';
import type { DefExplanation, FieldExplanation, Input, Statement } from './tdlab';

function input({ name, value, source, place }: WhyFact, marked: Marked): Input {
  return { name, value: value.join(''), source, ...placed(place, marked) };
}

function statement({ title, text, place, inputs }: WhyStatement, marked: Marked): Statement {
  return { title, text, ...placed(place, marked), inputs: inputs.map((it) => input(it, marked)) };
}

export function explainField(
  { type, value, steps, ranges }: WhyField,
  marked: Marked,
): FieldExplanation {
  return {
    type,
    value: value.join(''),
    steps: steps.map((step) => ({
      ...statement(step.statement, marked),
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

export function explainDef(
  { name, statements, parents }: WhyOrigin,
  marked: Marked,
): DefExplanation {
  return {
    name: name.map((it) => input(it, marked)),
    statements: statements.map((it) => statement(it, marked)),
    parents: parents.map((it) => statement(it, marked)),
  };
}
