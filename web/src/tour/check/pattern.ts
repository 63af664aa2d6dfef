// Reads a value as a check writes it, into the pattern that a field's value must fit.

export type Pattern =
  | { kind: 'any' | 'unset' }
  | { kind: 'int'; value: bigint }
  | { kind: 'string'; text: string }
  /** A def's name, or an expression that is not resolved, such as `rd{2}`. It has no spaces. */
  | { kind: 'term'; text: string }
  /** `bits` are in the written order, the highest first. */
  | { kind: 'list' | 'bits'; items: Pattern[] }
  /** The operator is the first of `items`. */
  | { kind: 'dag'; items: Argument[] };

export interface Argument {
  pattern: Pattern;
  /** With its `$`. */
  name: string | undefined;
}

export interface Written {
  text: string;
  pattern: Pattern;
}

const TOKEN = /"(?:[^"\\]|\\.)*"|\[\{.*?\}\]|\w+\{\d+(?:\.\.\.\d+)?\}|[-$!]?\w[\w.]*|\S/gs;
const NUMBER = /^(-?\d+|0x[\da-fA-F]+|0b[01]+)$/;
const BIT_RANGE = /^(\w+)\{(\d+)\.\.\.(\d+)\}$/;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t' };

export const unescape = (text: string) =>
  text.replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);

export const withoutSpaces = (text: string) => text.replace(/\s/g, '');

/** The numbers from one to the other, upwards or downwards. */
export function through(from: number, to: number): number[] {
  const step = from <= to ? 1 : -1;
  return Array.from({ length: Math.abs(to - from) + 1 }, (_, index) => from + step * index);
}

/** What one token stands for, if it is a whole value. */
function leaf(token: string): Pattern | undefined {
  const [, name, from, to] = BIT_RANGE.exec(token) ?? [];
  if (name) {
    const bits = through(Number(from), Number(to));
    return { kind: 'bits', items: bits.map((bit) => ({ kind: 'term', text: `${name}{${bit}}` })) };
  }
  if (token === '_') return { kind: 'any' };
  if (token === '?') return { kind: 'unset' };
  if (token === 'true' || token === 'false')
    return { kind: 'int', value: BigInt(token === 'true') };
  if (NUMBER.test(token)) return { kind: 'int', value: BigInt(token) };
  if (token.startsWith('[{')) return { kind: 'string', text: token.slice(2, -2) };
  if (/^".*"$/s.test(token)) return { kind: 'string', text: unescape(token.slice(1, -1)) };
  return /^\w/.test(token) ? { kind: 'term', text: token } : undefined;
}

class Reader {
  private readonly tokens;
  private at = 0;

  constructor(private readonly text: string) {
    this.tokens = [...text.matchAll(TOKEN)];
  }

  /** Values with `or` between them, up to the end of the text. */
  alternatives(): [Written, ...Written[]] {
    const start = this.offset;
    const pattern = this.value();
    const first = { pattern, text: this.text.slice(start, this.offset).trim() };
    if (this.next === undefined) return [first];
    if (!this.eat('or')) throw this.unexpected(this.next);
    return [first, ...this.alternatives()];
  }

  private get next(): string | undefined {
    return this.tokens[this.at]?.[0];
  }

  private get offset(): number {
    return this.tokens[this.at]?.index ?? this.text.length;
  }

  private eat(token: string): boolean {
    const isNext = this.next === token;
    if (isNext) this.at++;
    return isNext;
  }

  private take(): string {
    const token = this.next;
    if (token === undefined) throw new Error(`the brackets of \`${this.text}\` do not pair up`);
    this.at++;
    return token;
  }

  private unexpected(token: string): Error {
    return new Error(`\`${this.text}\` is not a value, because of its \`${token}\``);
  }

  private value(): Pattern {
    const token = this.take();
    if (token === '[') return { kind: 'list', items: this.until(']', () => this.value()) };
    if (token === '(') return { kind: 'dag', items: this.until(')', () => this.argument()) };
    if (token === '{') {
      const items = this.until('}', () => this.value());
      return { kind: 'bits', items: items.flatMap((it) => (it.kind === 'bits' ? it.items : it)) };
    }
    if (token.startsWith('!')) return { kind: 'term', text: withoutSpaces(this.call(token)) };
    const pattern = leaf(token);
    if (!pattern) throw this.unexpected(token);
    return pattern;
  }

  private argument(): Argument {
    if (this.next?.startsWith('$')) return { pattern: { kind: 'unset' }, name: this.take() };
    return { pattern: this.value(), name: this.eat(':') ? this.take() : undefined };
  }

  private until<T>(closer: string, item: () => T): T[] {
    const items = [];
    while (!this.eat(closer)) {
      items.push(item());
      this.eat(',');
    }
    return items;
  }

  /** The text of an operator's call, up to the bracket that closes its operands. */
  private call(operator: string): string {
    let [text, depth] = [operator, 0];
    for (;;) {
      const token = this.take();
      text += token;
      if (token === '(') depth++;
      if (token === ')' && --depth === 0) return text;
    }
  }
}

/** Reads `a or b or c`. Throws an error that quotes the text. */
export const parseAlternatives = (text: string) => new Reader(text).alternatives();

export function parseWritten(text: string): Written {
  const [only, ...others] = parseAlternatives(text);
  if (others.length > 0) throw new Error(`\`${text}\` cannot have an \`or\` here`);
  return only;
}
