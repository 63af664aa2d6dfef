// Programs that press on core's limits. Each is made at a size that must work and at one that must not.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../optional.js';

const source = readFileSync(join(ROOT, 'core/base/src/limits.rs'), 'utf8');

/** A constant of core/base/src/limits.rs, written as a number or as `a << b`. */
function limit(name) {
  const [, value] = new RegExp(`const ${name}: \\w+ = ([\\d_ <]+);`).exec(source);
  const [base, shift = 0] = value.replaceAll('_', '').split('<<').map(Number);
  return base * 2 ** shift;
}

const count = (n, line) => Array.from({ length: n }, (_, i) => line(i + 1, i)).join('\n');
const nest = (n, open, middle, close) => open.repeat(n) + middle + close.repeat(n);
const field = (type, value) => `def o; def A { ${type} v = ${value}; }`;

const NESTING = limit('NESTING') - 5;
const VALUE_DEPTH = limit('VALUE_DEPTH') - 5;
const FAR = 50_000;

/** By name: a size that is accepted, a size that is refused (or none), and the program of a size. */
export const EXTREMES = {
  'nested dags': [NESTING, FAR, (n) => field('dag', nest(n, '(o ', '', ')'))],
  'nested lists': [
    NESTING,
    FAR,
    (n) => `defvar v = ${nest(n, '[', '1', ']')}; def A { string s = !repr(v); }`,
  ],
  'nested types': [NESTING, FAR, (n) => field(nest(n, 'list<', 'int', '>'), '[]')],
  'nested operators': [
    NESTING,
    FAR,
    (n) => `class C<int k> { int v = ${nest(n, '!sub(', 'k', ', 1)')}; } def A : C<1>;`,
  ],
  'nested conditions': [
    NESTING,
    FAR,
    (n) => `class C<bit k> { int v = ${nest(n, '!cond(k: ', '1', ')')}; } def A : C<1>;`,
  ],
  'nested class calls': [
    NESTING,
    FAR,
    (n) =>
      `class C<int n> { int v = n; } class D<int k> { int v = ${nest(n, 'C<', 'k', '>.v')}; } def A : D<1>;`,
  ],
  'nested loops': [NESTING, FAR, (n) => `${count(n, (i) => `foreach i${i} = [1] in`)} def A;`],
  'nested ifs in a multiclass': [
    NESTING,
    FAR,
    (n) => `multiclass M<bit k> { ${'if k then '.repeat(n)} def ""; } defm A : M<1>;`,
  ],
  'nested lets': [
    NESTING,
    undefined,
    (n) => `class C { int v; } ${'let v = 1 in '.repeat(n)} def A : C;`,
  ],
  'a deep value': [
    VALUE_DEPTH,
    FAR,
    (n) => field('dag', `!foldl((o), !range(${n}), acc, x, (o acc))`),
  ],
  'a deep unresolved value': [
    VALUE_DEPTH,
    FAR,
    (n) => `def o; class C<int k> { defvar d0 = (o k);
      ${count(n, (i, p) => `defvar d${i} = (o d${p});`)} dag v = d${n}; } def A : C<1>;`,
  ],
  'class recursion': [
    limit('CALL_DEPTH') - 5,
    1_000_000,
    (n) => `class R<int n> { int v = !if(n, !add(R<!sub(n, 1)>.v, 1), 0); } def A : R<${n}>;`,
  ],
  'class recursion through loops': [
    5000,
    1_000_000,
    (n) => `class R<int n> {
      int v = !if(n, !foldl(0, !filter(y, !foreach(x, [n], R<!sub(x, 1)>.v), 1), a, b, b), 0);
    } def A : R<${n}>;`,
  ],
  'class recursion under deep operators': [
    100,
    1_000_000,
    (n) =>
      `class R<int n> { int v = !if(n, ${nest(250, '!not(', 'R<!sub(n, 1)>.v', ')')}, 0); } def A : R<${n}>;`,
  ],
  'a deep value printed deep in a recursion': [
    1,
    undefined,
    (n) => `def o; defvar d = !foldl((o), !range(${VALUE_DEPTH}), acc, x, (o acc));
      class R<int n> {
        int v = !add(!size(!repr(!if(!ge(n, 0), d, (o)))), !if(n, ${nest(50, '!not(', 'R<!sub(n, 1)>.v', ')')}, 0));
      } def A : R<${n}>;`,
  ],
  'a chain of fields': [
    250,
    FAR,
    (n) =>
      `def A { ${count(n + 1, (i) => `int f${i};`)} ${count(n, (i) => `let f${i} = f${i + 1};`)} let f${n + 1} = 1; }`,
  ],
  'a chain of parents': [
    limit('ANCESTORS') - 5,
    FAR,
    (n) => `class C0; ${count(n, (i, p) => `class C${i} : C${p};`)} def A : C${n};`,
  ],
  'a chain of multiclasses': [
    250,
    undefined,
    (n) =>
      `multiclass M0 { def ""; } ${count(n, (i, p) => `multiclass M${i} { defm "" : M${p}; }`)} defm A : M${n};`,
  ],
  'a chain of pastes': [
    5000,
    undefined,
    (n) => `class C<string k> { string v = k${' # k'.repeat(n)}; } def A : C<"x">;`,
  ],
  'a chain of operands': [
    5000,
    undefined,
    (n) => `class C<int k> { int v = !add(k${', k'.repeat(n)}); } def A : C<1>;`,
  ],
  'a chain of else-ifs': [250, undefined, (n) => `${'if 0 then def B; else '.repeat(n)} def A;`],
  'nested regex groups': [
    100,
    FAR,
    (n) => field('bit', `!match("a", "${nest(n, '(', 'a', ')')}")`),
  ],
  'a long list': [limit('LIST_LENGTH'), 2 ** 30, (n) => field('list<int>', `!listsplat(7, ${n})`)],
  'wide bits': [limit('BITS_WIDTH'), 2 ** 30, (n) => field(`bits<${n}>`, '?')],
  'a doubling string': [
    22,
    60,
    (n) => field('string', `!foldl("x", !range(${n}), acc, x, acc # acc)`),
  ],
  'a doubling dag': [
    18,
    60,
    (n) => field('dag', `!foldl((o), !range(${n}), acc, x, (o acc, acc))`),
  ],
  'many defs': [300_000, 2 ** 30, (n) => `def A; foreach i = 1...${n} in def B#i;`],
  'many dumps': [20_000, undefined, (n) => `def A; foreach i = 1...${n} in dump "n" # i;`],
};
