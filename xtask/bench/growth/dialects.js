// Inputs for MLIR's backend, and for Clang's MVE intrinsics.
import { failing, list, run, times } from './text.js';

const DIALECT = `include "tdlab/mlir.td"
def Toy : Dialect { let name = "toy"; let useDefaultTypePrinterParser = true; }
class Binary<string word, string format = "$lhs \`,\` $rhs">
    : Op<Toy, word, [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnyFloat:$lhs, AnyFloat:$rhs);
  let results = (outs AnyFloat:$result);
  let assemblyFormat = format # " attr-dict \`:\` type($result)";
}
`;

const check = (...parts) => run('check', DIALECT + parts.join('\n'));
const ops = (n, more = '') => times(n, (i) => `def Op${i} : Binary<"op${i}"${more}>;`);
const wide = (n, spelling = 'value') => `def Wide : Op<Toy, "wide"> {
  let arguments = (ins ${list(n, (i) => `AnyFloat:$value${i}`)});
  let assemblyFormat = "${times(n, (i) => `$${spelling}${i} \`:\` type($value${i})`, ' `,` ')} attr-dict";
}`;
const optional = (n) => `def Wide : Op<Toy, "wide"> {
  let arguments = (ins ${list(n, (i) => `OptionalAttr<I32Attr>:$a${i}`)});
  let assemblyFormat = "${times(n, (i) => `(\`k${i}\` $a${i}^)?`, ' ')} attr-dict";
}`;
const type = (i, parameters) => `def Type${i} : TypeDef<Toy, "T${i}"> {
  let mnemonic = "t${i}";
  let parameters = (ins ${list(parameters, (p) => `"unsigned":$p${p}`)});
  let assemblyFormat = "\`<\` ${times(parameters, (p) => `$p${p}`, ' `,` ')} \`>\`";
}`;
const rewrites = (n, used = 'y') =>
  times(n, (i) => `def : Pat<(Op${i} $x, (Op0 $y, $z)), (Op${i} $x, $${used})>;`);

const intrinsics = (n, code = '(add $a, $b)') => `include "tdlab/mve.td"
let params = T.Int in {
${times(n, (i) => `def vop${i}q : Intrinsic<Vector, (args Vector:$a, Vector:$b), ${code}>;`)}
}`;
const steps = (n) =>
  `(seq (add $a, $b):$s0, ${list(n, (i) => `(add $s${i}, $b):$s${i + 1}`)}, (add $s${n}, $a))`;

export default [
  ['ops', 1000, (n) => check(ops(n))],
  ['ops, documented', 500, (n) => run('-gen-dialect-doc', DIALECT + ops(n))],
  ['faulty formats', 1000, (n) => failing(check(ops(n, ', "$lhs `,` $rhz"')))],
  ['a long format', 300, (n) => check(wide(n))],
  ['a long format, shown', 300, (n) => run('show', DIALECT + wide(n), 'Wide')],
  ['a long format, misspelt', 300, (n) => failing(check(wide(n, 'valeu')))],
  ['optional groups', 300, (n) => check(optional(n))],
  ['types', 1000, (n) => check(times(n, (i) => type(i, 2)))],
  ['parameters of a type', 300, (n) => check(type(0, n))],
  ['rewrites', 1000, (n) => check(ops(n), rewrites(n))],
  ['faulty rewrites', 1000, (n) => failing(check(ops(n), rewrites(n, 'w')))],
  ['MVE intrinsics', 500, (n) => run('check', intrinsics(n))],
  ['MVE intrinsics, as IR', 500, (n) => run('mve', intrinsics(n), '--ir')],
  ['MVE steps, as IR', 50, (n) => run('mve', intrinsics(20, steps(n)), '--ir')],
  ['faulty MVE intrinsics', 500, (n) => failing(run('check', intrinsics(n, '(add $a, $c)')))],
];
