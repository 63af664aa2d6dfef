// Defs as a template sees them: each field is a property, which is read only when it is asked for.
import type { ModelValue, OperandBits } from '#schema';
import type { Engine } from '#wasm';

/** A def. Asking for a field that it lacks throws, with the nearest name; `in` tells whether it has one. */
export interface LiveDef {
  readonly NAME: string;
  // Only the TableGen knows a field's type, and a cast at every step would make this useless.
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  readonly [field: string]: any;
}

/** `null` is `?`, and what stays unresolved is its text. */
export type LiveValue = null | number | bigint | string | LiveDef | Bits | Dag | LiveValue[];

/** Beyond this width, a JavaScript number would lose bits. */
const WIDEST_NUMBER = 53;

export class Bits {
  readonly width: number;
  /** The known bits, with 0 for the others. A `bigint` if the width is over 53. */
  readonly value: number | bigint;
  /** 1 for each known bit, of the same type as `value`. */
  readonly mask: number | bigint;
  /** `0`, `1` or `?` for each bit, the highest first. */
  readonly pattern: string;
  /** What operands fill, from the highest bit down. */
  readonly ranges: OperandBits[];

  /** @internal */
  constructor(pattern: string, ranges: OperandBits[]) {
    const number = pattern.length > WIDEST_NUMBER ? BigInt : Number;
    this.width = pattern.length;
    this.value = number(`0b0${pattern.replaceAll('?', '0')}`);
    this.mask = number(`0b0${pattern.replaceAll('0', '1').replaceAll('?', '0')}`);
    this.pattern = pattern;
    this.ranges = ranges;
  }

  /** Lets it stand in arithmetic and in text. Throws unless every bit is known. */
  [Symbol.toPrimitive](): number | bigint {
    if (!this.pattern.includes('?')) return this.value;
    throw new Error(
      `the bits \`${this.pattern}\` are not all known; \`.value\` takes each \`?\` as 0`,
    );
  }
}

type Entry = [name: string | null | undefined, value: LiveValue];

export class Dag {
  readonly operator: LiveValue;
  /** The operator's, without its `$`. */
  readonly name: string | null;
  readonly args: { name: string | null; value: LiveValue }[];
  /** The values of the arguments that have names. Of two with one name, the first counts. */
  readonly named: Record<string, LiveValue>;

  /** @internal */
  constructor([[name, operator] = [null, null], ...args]: Entry[]) {
    this.operator = operator;
    this.name = name ?? null;
    this.args = args.map(([name, value]) => ({ name: name ?? null, value }));
    this.named = Object.create(null) as Record<string, LiveValue>;
    for (const [name, value] of args) {
      if (typeof name === 'string' && !(name in this.named)) this.named[name] = value;
    }
  }
}

/** What `await`, `JSON.stringify` and test runners try on any object. */
const PROBED = ['then', 'toJSON', 'constructor', 'asymmetricMatch', '$$typeof', 'nodeType'];

/** @internal Gives one object for each def, so that `===` and a `Map` work. */
export class LiveDefs {
  readonly #known = new Map<string, LiveDef>();

  constructor(private readonly engine: () => Engine) {}

  get(name: string): LiveDef {
    const def = this.#known.get(name) ?? this.#make(name);
    this.#known.set(name, def);
    return def;
  }

  #make(name: string): LiveDef {
    const has = (key: string | symbol) =>
      key === 'NAME' || (typeof key === 'string' && this.engine().ask('modelHas', name, key));
    const get = (key: string | symbol) => {
      if (key === 'NAME') return name;
      if (key === Symbol.toPrimitive) return () => name;
      if (typeof key === 'symbol') return undefined;
      // Following references could go round in a circle.
      if (PROBED.includes(key) && !has(key)) return key === 'toJSON' ? () => name : undefined;
      return this.#value(this.engine().askWithNulls('modelField', name, key));
    };
    const fields = () => this.engine().ask('modelFields', name);
    return new Proxy<LiveDef>(
      { NAME: name },
      {
        get: (_, key) => get(key),
        has: (_, key) => has(key),
        ownKeys: () => ['NAME', ...fields().map((field) => field.name)],
        getOwnPropertyDescriptor: (_, key) =>
          has(key) ? { value: get(key), enumerable: true, configurable: true } : undefined,
        set: () => false,
      },
    );
  }

  #value(value: ModelValue): LiveValue {
    if (value === null || typeof value !== 'object') return value ?? null;
    if (Array.isArray(value)) return value.map((element) => this.#value(element));
    if (value.kind === 'def') return this.get(value.name);
    if (value.kind === 'bits') return new Bits(value.pattern, value.ranges);
    return new Dag(value.entries.map(([name, each]) => [name, this.#value(each)]));
  }
}
