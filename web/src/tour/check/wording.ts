// The pieces of a check's messages, in which backticks mark code.
import type { Problem } from '#wasm';

const LONGEST_VALUE = 160;

export function quote(text: string): string {
  const line = text.replaceAll('`', "'").replaceAll('\n', '\\n').replaceAll('\t', '\\t');
  return `\`${line.length > LONGEST_VALUE ? `${line.slice(0, LONGEST_VALUE)}…` : line}\``;
}

export function describeProblem({ severity, message }: Problem, where = ''): string {
  const stop = /[.?]$/.test(message) ? '' : '.';
  return `There is ${severity === 'error' ? 'an' : 'a'} ${severity}${where}: ${message}${stop}`;
}
