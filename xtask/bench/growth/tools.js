// Inputs for what works on any records or text. Each is a name, the usual size, and the run at a size.
import { failing, list, run, times } from './text.js';

function diff(version, ...flags) {
  return {
    files: { 'old.td': version(0), 'new.td': version(1) },
    args: ['diff', 'old.td', 'new.td', ...flags],
  };
}

const test = (name, text) => ({ files: { [name]: text }, args: ['test', name] });
const fence = (options, text) => `\`\`\`tablegen ${options}\n${text}\n\`\`\`\n`;
const defs = (n) => `class C<int n> { int N = n; }\n${times(n, (i) => `def D${i} : C<${i}>;`)}\n`;

function generate(text, template) {
  return { files: { 'a.td': text, 'a.jinja': template }, args: ['generate', 'a.jinja', 'a.td'] };
}

function dump(n) {
  const nodes = times(n / 4, (i) => `def node${i} : SDNode<"ToyISD::KNOWN_${i}", SDTIntBinOp>;`);
  const { files, args } = run('check', `include "tdlab/sdnode.td"\n${nodes}`, '--dag', 'a.log');
  const log = times(n, (i) => `t${i + 1}: i32 = ToyISD::KNOWS_${i} t0, t0`);
  return { files: { ...files, 'a.log': log }, args };
}

export default [
  [
    'diff, fields of a def',
    2000,
    (n) => diff((by) => `def D {\n${times(n, (i) => `int F${i} = ${i + by};`)}\n}`),
  ],
  [
    'diff, fields of a class',
    2000,
    (n) =>
      diff((by) => `class C<int n> {\n${times(n, (i) => `int F${i} = n;`)}\n} def D : C<${by}>;`),
  ],
  [
    'diff, defs as JSON',
    10_000,
    (n) =>
      diff((by) => `${defs(0)} ${times(n, (i) => `def D${i} : C<${i + by}>;`)}`, '--format=json'),
  ],
  ['unknown opcodes in a dump', 2000, dump],
  [
    'test, continued blocks',
    50,
    (n) =>
      test(
        'a.md',
        fence('', defs(100 * n)) + times(n, (i) => fence('continue', `def E${i} : C<0>;`)),
      ),
  ],
  [
    'test, fences',
    1000,
    (n) =>
      test(
        'a.md',
        times(n, (i) => fence('', `def D${i};`)),
      ),
  ],
  [
    'test, colon fences',
    1000,
    (n) =>
      test(
        'a.md',
        times(n, (i) => `:::{code} tablegen\ndef D${i};\n:::\n`),
      ),
  ],
  [
    'test, directives',
    1000,
    (n) =>
      test(
        'a.rst',
        times(n, (i) => `.. code-block:: tablegen\n\n   def D${i};\n`),
      ),
  ],
  [
    'test, elements',
    1000,
    (n) =>
      test(
        'a.html',
        times(n, (i) => `<tdlab-playground>def D${i};</tdlab-playground>`),
      ),
  ],
  [
    'test, elements in Markdown',
    1000,
    (n) =>
      test(
        'a.md',
        times(n, (i) => `<tdlab-playground>def D${i};</tdlab-playground>\n`),
      ),
  ],
  [
    'query, classes',
    5000,
    (n) =>
      run(
        'query',
        times(n, (i) => `class C${i}; def D${i} : C${i};`),
        'class:C*',
      ),
  ],
  [
    'template, defs',
    10_000,
    (n) =>
      generate(defs(n), '{% for d in defs("class:C") %}\n{{ d.NAME }} {{ d.N }}\n{% endfor %}'),
  ],
  [
    'template, tags',
    2000,
    (n) =>
      generate(
        defs(1),
        times(n, (i) => `{{ ${i} + 1 }}`),
      ),
  ],
  [
    'template, warnings',
    2000,
    (n) => generate(defs(n), '{% for d in defs("class:C") %}{{ warning("odd", d) }}{% endfor %}'),
  ],
  ['fmt, defs', 10_000, (n) => run('fmt', defs(n).replaceAll(' : ', ':'))],
  [
    'fmt, a table',
    5000,
    (n) =>
      run(
        'fmt',
        times(n, (i) => `def D${`${i}`.padEnd(8)}: C<${i},  ${i % 7}>;   // ${i}`),
      ),
  ],
  ['fmt, a list', 10_000, (n) => run('fmt', `defvar all = [${times(n, (i) => i, ',\n')}];`)],
  ['fmt, a line', 10_000, (n) => run('fmt', `defvar all = [${list(n, (i) => `(a ${i},b)`)}];`)],
  ['fmt, a body', 5000, (n) => run('fmt', `def D {\n${times(n, (i) => `int F${i}=${i};`)}\n}`)],
  ['rename, uses', 5000, (n) => ({ files: { 'a.td': defs(n) }, renamesAt: 'class '.length })],
  [
    'unknown names',
    5000,
    (n) => failing(run('check', defs(n) + times(n, (i) => `def E${i} { C c = Dx${i}; }`))),
  ],
];
