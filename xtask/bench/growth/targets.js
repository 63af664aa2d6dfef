// Inputs for LLVM's backends: one small machine, of which each makes one part large.
import { failing, list, run, times } from './text.js';

const MACHINE = `include "tdlab/machine.td"
class Reg<string name, int number> : Register<name> {
  let Namespace = "Toy";
  let HWEncoding = number;
}
foreach n = 0...7 in def R#n : Reg<"r"#n, n>;
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 7)>;
class Inst<int opcode, string name = "op" # opcode> : Instruction {
  bits<32> Inst;
  bits<3> rd;
  bits<3> ra;
  bits<3> rb;
  let Inst{31...9} = opcode;
  let Inst{8...6} = rd;
  let Inst{5...3} = ra;
  let Inst{2...0} = rb;
  let Namespace = "Toy";
  let Size = 4;
  let OutOperandList = (outs GPR:$rd);
  let InOperandList = (ins GPR:$ra, GPR:$rb);
  let AsmString = name # " $rd, $ra, $rb";
}
def ADD : Inst<0, "add"> { let hasNoSchedulingInfo = true; }
def ToyInstrInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInstrInfo; }
def : ProcessorModel<"plain", NoSchedModel, []>;
defm : RemapAllTargetPseudoPointerOperands<GPR>;
`;

const target = (command, parts, ...rest) => run(command, MACHINE + parts.join('\n'), ...rest);
const check = (...parts) => target('check', parts);

const instructions = (n, more = () => ';') =>
  times(n, (i) => `def OP${i} : Inst<${i + 1}>${more(i)}`);
const pattern = (source, result = '(ADD $a, $b)') => `def : Pat<${source}, ${result}>;`;
const patterns = (n) =>
  times(n, (i) => pattern(`(add GPR:$a, (xor GPR:$b, ${i}))`, `(OP${i} $a, $b)`));
const registers = (n) => times(n, (i) => `def X${i} : Reg<"x${i}", ${i}>;`);
const registerClass = (name, members, type = 'i32') =>
  `def ${name} : RegisterClass<"Toy", [${type}], 32, ${members}>;`;
const features = (n, implied = () => '') =>
  times(n, (i) => `def F${i} : SubtargetFeature<"f${i}", "F${i}", "true", "", [${implied(i)}]>;`);
const predicates = (n) =>
  times(n, (i) => `def P${i} : Predicate<"F${i}">, AssemblerPredicate<(all_of F${i})>;`);
const model = (name, body) => `def ${name} : SchedMachineModel { let CompleteModel = false; }
def : ProcessorModel<"${name}", ${name}, []>;
let SchedModel = ${name} in {
def ${name}Unit : ProcResource<1>;
def ${name}Write : SchedWriteRes<[${name}Unit]>;
${body}
}`;
const overrides = (n, set, name = 'M') =>
  model(
    name,
    times(n, (i) => `def : InstRW<[${name}Write], ${set(i)}>;`),
  );
const hexWord = (i) => `0x${((i + 1) << 9).toString(16).padStart(8, '0')}`;

function subRegisters(n) {
  const whole = (w) => `def W${w} : Reg<"w${w}", ${w}> {
    let SubRegs = [${list(n, (i) => `X${w * n + i}`)}];
    let SubRegIndices = [${list(n, (i) => `sub${i}`)}];
  }`;
  return check(
    times(n, (i) => `def sub${i} : SubRegIndex<32, ${32 * i}>;`),
    registers(100 * n),
    times(100, whole),
    registerClass('Parts', `(sequence "X%u", 0, ${100 * n - 1})`),
    registerClass('Wholes', '(sequence "W%u", 0, 99)', 'untyped'),
  );
}

function operands(n) {
  const wide = (w) => `def WIDE${w} : Instruction {
    let Namespace = "Toy";
    let OutOperandList = (outs GPR:$rd);
    let InOperandList = (ins ${list(n, (i) => `GPR:$a${i}`)});
    let AsmString = "wide${w} $rd, ${list(n, (i) => `$a${i}`)}";
    let Pattern = [(set GPR:$rd, (wide ${list(n, (i) => `GPR:$a${i}`)}))];
  }`;
  const profile = `SDTypeProfile<1, ${n}, [${list(n, (i) => `SDTCisSameAs<${i}, ${i + 1}>`)}]>`;
  return check(`def wide : SDNode<"ToyISD::WIDE", ${profile}>;`, times(100, wide));
}

function modes(n) {
  const types = list(n, (i) => (i % 2 ? 'i32' : 'i64'));
  return check(
    features(n),
    predicates(n),
    times(n, (i) => `def Mode${i} : HwMode<[P${i}]>;`),
    `def Word : ValueTypeByHwMode<[DefaultMode, ${list(n, (i) => `Mode${i}`)}], [i32, ${types}]>;`,
    registerClass('Words', '(add GPR)', 'Word'),
    instructions(
      1000,
      () =>
        '{ let OutOperandList = (outs Words:$rd); let InOperandList = (ins Words:$ra, Words:$rb); }',
    ),
    patterns(1000).replaceAll('GPR', 'Words'),
  );
}

export default [
  ['instructions', 3000, (n) => check(instructions(n))],
  [
    'instructions of one mnemonic',
    1000,
    (n) => check(times(n, (i) => `def OP${i} : Inst<${i + 1}, "op">;`)),
  ],
  ['operands', 30, operands],
  ['a card', 3000, (n) => target('show', [instructions(n), patterns(n)], 'OP1')],
  ['decode', 1000, (n) => ({ ...target('decode', [instructions(n)]), input: times(n, hexWord) })],
  [
    'encode',
    1000,
    (n) => ({
      ...target('encode', [instructions(n)]),
      input: times(n, (i) => `op${i + 1} r1, r2, r3`),
    }),
  ],
  ['opcode map', 3000, (n) => target('opcodes', [instructions(n)])],
  [
    'decoder namespaces',
    1000,
    (n) => check(instructions(n, (i) => `{ let DecoderNamespace = "N${i}"; }`)),
  ],
  [
    'conflicts in pairs',
    1000,
    (n) =>
      failing(
        check(
          instructions(n),
          times(n, (i) => `def TWIN${i} : Inst<${i + 1}, "twin${i}">;`),
        ),
      ),
  ],
  [
    'conflicts of all',
    1000,
    (n) => failing(check(times(n, (i) => `def OP${i} : Inst<1, "op${i}">;`))),
  ],
  [
    'misspelt operands',
    1000,
    (n) => failing(check(instructions(n, (i) => `{ let AsmString = "op${i} $rd, $ra, $rbx"; }`))),
  ],
  [
    'aliases',
    1000,
    (n) =>
      check(
        instructions(n),
        times(n, (i) => `def : InstAlias<"a${i} $rd", (OP${i} GPR:$rd, R0, R0)>;`),
        times(n, (i) => `def : MnemonicAlias<"m${i}", "op${i + 1}">;`),
      ),
  ],
  [
    'mapped instructions',
    2000,
    (n) =>
      check(
        'class Row<int n> { string Base = "b" # !div(n, 2); string Form = "f" # !and(n, 1); }',
        instructions(n, (i) => `, Row<${i}>;`),
        `def other : InstrMapping {
          let FilterClass = "Row"; let RowFields = ["Base"]; let ColFields = ["Form"];
          let KeyCol = ["f0"]; let ValueCols = [["f1"]];
        }`,
      ),
  ],
  ['patterns', 2000, (n) => check(instructions(n), patterns(n))],
  ['patterns, listed', 2000, (n) => target('patterns', [instructions(n), patterns(n)])],
  [
    'patterns, matched',
    2000,
    (n) =>
      target(
        'patterns',
        [instructions(n), patterns(n)],
        '--match',
        '(add i32:$a, (xor i32:$b, 7))',
      ),
  ],
  [
    'patterns of one source',
    1000,
    (n) =>
      check(
        times(n, (i) => `def P${i} : Predicate<"has${i}()">;`),
        instructions(n),
        times(
          n,
          (i) =>
            `let Predicates = [P${i}] in ${pattern('(add GPR:$a, GPR:$b)', `(OP${i} $a, $b)`)}`,
        ),
      ),
  ],
  [
    'shadowed patterns',
    1000,
    (n) =>
      check(
        instructions(n),
        times(n, (i) => pattern('(add GPR:$a, GPR:$b)', `(OP${i} $a, $b)`)),
      ),
  ],
  [
    'unguarded patterns',
    1000,
    (n) =>
      check(
        features(1),
        predicates(1),
        instructions(n, () => ', Requires<[P0]>;'),
        patterns(n),
      ),
  ],
  [
    'faulty patterns',
    1000,
    (n) => failing(check(instructions(n), patterns(n).replaceAll('$a, $b)', '$a, $c)'))),
  ],
  [
    'fragments',
    1000,
    (n) =>
      check(
        times(n, (i) => `def frag${i} : PatFrag<(ops node:$x), (xor node:$x, ${i})>;`),
        times(n, (i) => pattern(`(add GPR:$a, (frag${i} GPR:$b))`)),
      ),
  ],
  [
    'nodes',
    1000,
    (n) =>
      check(
        times(n, (i) => `def n${i} : SDNode<"ToyISD::N${i}", SDTIntBinOp>;`),
        times(n, (i) => pattern(`(n${i} GPR:$a, GPR:$b)`)),
      ),
  ],
  ['hardware modes', 3, modes],
  [
    'registers',
    2000,
    (n) => check(registers(n), registerClass('All', `(sequence "X%u", 0, ${n - 1})`)),
  ],
  [
    'register classes',
    100,
    (n) =>
      check(
        registers(4 * n + 4),
        times(n, (i) => registerClass(`C${i}`, `(sequence "X%u", ${4 * i}, ${4 * i + 7})`)),
      ),
  ],
  [
    'overlapping register classes',
    30,
    (n) =>
      check(
        registers(n + 32),
        times(n, (i) => registerClass(`C${i}`, `(sequence "X%u", ${i}, ${i + 31})`)),
      ),
  ],
  ['sub-register indices', 6, subRegisters],
  [
    'register tuples',
    1000,
    (n) =>
      check(
        registers(n),
        registerClass('All', `(sequence "X%u", 0, ${n - 1})`),
        'def lo : SubRegIndex<32>; def hi : SubRegIndex<32, 32>;',
        'def Pairs : RegisterTuples<[lo, hi], [(add All), (shl All, 1)]>;',
        registerClass('Wide', '(add Pairs)', 'i64'),
      ),
  ],
  [
    'calling conventions',
    500,
    (n) =>
      check(
        'def CC0 : CallingConv<[CCAssignToStack<4, 4>]>;',
        times(
          n,
          (i) =>
            `def CC${i + 1} : CallingConv<[CCIfType<[i32], CCAssignToReg<[R0]>>, CCDelegateTo<CC${i >> 1}>]>;`,
        ),
      ),
  ],
  [
    'features and processors',
    38,
    (n) =>
      check(
        features(n, (i) => (i ? `F${i >> 1}` : '')),
        predicates(n),
        times(n, (i) => `def : ProcessorModel<"cpu${i}", NoSchedModel, [F${i}]>;`),
        instructions(20 * n, (i) => `, Requires<[P${i % n}]>;`),
      ),
  ],
  [
    'lost predicates',
    500,
    (n) =>
      target(
        'check',
        [
          features(2),
          predicates(2),
          'let Predicates = [P0] in {',
          instructions(n, () => ', Requires<[P1]>;'),
          '}',
        ],
        '--all-lost-predicates',
      ),
  ],
  [
    'InstRWs by name',
    1000,
    (n) =>
      check(
        instructions(n),
        overrides(n, (i) => `(instrs OP${i})`),
      ),
  ],
  [
    'InstRWs by expression',
    1000,
    (n) =>
      check(
        instructions(n),
        overrides(n, (i) => `(instregex "^OP${i}$")`),
      ),
  ],
  [
    'InstRWs that match nothing',
    1000,
    (n) =>
      failing(
        check(
          instructions(n),
          overrides(n, (i) => `(instregex "^OQ${i}$")`),
        ),
      ),
  ],
  [
    'InstRWs by alternatives',
    500,
    (n) =>
      check(
        instructions(n),
        overrides(n, (i) => `(instregex "^(OP|OQ)${i}$")`),
      ),
  ],
  [
    'writes',
    1000,
    (n) =>
      check(
        times(n, (i) => `def W${i} : SchedWrite;`),
        instructions(n, (i) => `, Sched<[W${i}]>;`),
        model(
          'M',
          times(n, (i) => `def : WriteRes<W${i}, [MUnit]>;`),
        ),
      ),
  ],
  [
    'scheduling models',
    20,
    (n) =>
      check(
        instructions(200),
        times(n, (m) => overrides(200, (i) => `(instrs OP${i})`, `M${m}`)),
      ),
  ],
];
