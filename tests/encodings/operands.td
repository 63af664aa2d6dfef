include "tdlab/machine.td"
foreach n = 0...15 in def R#n : Register<"r"#n> { let Namespace = "Toy"; let HWEncoding = n; }
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 15)>;
defm : RemapAllTargetPseudoPointerOperands<GPR>;
def Info : InstrInfo;
def Toy : Target { let InstructionSet = Info; }
class Bare<dag inputs = (ins)> : Instruction {
  let Namespace = "Toy";
  let OutOperandList = (outs);
  let InOperandList = inputs;
  let hasSideEffects = false;
}
class Op<bits<8> opcode, dag inputs = (ins)> : Bare<inputs> {
  bits<16> Inst;
  let Inst{15...8} = opcode;
  let Size = 2;
}
class OpR<bits<8> opcode, dag inputs> : Op<opcode, inputs> {
  bits<4> ra;
  let Inst{3...0} = ra;
}
def pair : Operand<i32> { let MIOperandInfo = (ops GPR, i32imm); }

// emitter refuses a field that is no operand
def CLR : OpR<1, (ins)>;

// emitter refuses a misspelt operand
def PUSH : OpR<2, (ins GPR:$ar)>;

// emitter refuses an operand by another name, which is not renamed
def POP : OpR<3, (ins GPR:$top)> { let AsmString = "pop $top"; }

// emitter refuses just once a field that a class gives to many
class Wasteful<bits<8> opcode> : Op<opcode> { bit flag; let Inst{0} = flag; }
foreach n = 0...11 in def W#n : Wasteful<!add(0x80, n)>;

// emitter accepts a field that is given a value, is marked, or is not in the word
def ZERO : OpR<4, (ins)> { let ra = 0; }
def MARKED : Op<5> { field bits<4> spare; let Inst{3...0} = spare; }
def UNUSED : Op<6> { bits<4> spare; }

// disassembler refuses an operand with no bits
def SKIP : Op<7, (ins i32imm:$k)>;

// disassembler accepts operands that are tied, fixed, empty, named parts or the hook's
def TIED : OpR<8, (ins GPR:$ra)> { let OutOperandList = (outs GPR:$rd); let Constraints = "$rd = $ra"; }
def FIXED : Op<9, (ins i32imm:$k)> { bits<2> k = 1; }
def EMPTY : Op<10, (ins GPR:$sp)> { bits<0> sp; }
def PARTS : OpR<11, (ins (pair $ra, $k):$at)> { bits<4> k; let Inst{7...4} = k; }
def HOOKED : Op<12, (ins i32imm:$k)> { let DecoderMethod = "decodeAll"; }

// disassembler refuses parts with no decoder
def LOAD : OpR<13, (ins pair:$ra)>;

// disassembler refuses named parts with a decoder for the whole
def whole : Operand<i32> { let MIOperandInfo = (ops GPR, GPR); let DecoderMethod = "decodeWhole"; }
def STORE : OpR<14, (ins (whole $ra, $rb):$at)> { bits<4> rb; let Inst{7...4} = rb; }

// disassembler refuses an empty field with no decoder
def nothing : Operand<i32>;
def VOID : Op<15, (ins nothing:$k)> { bits<0> k; }

// emitter accepts a register that does not fit, which is a warning
def NARROW : Op<16, (ins GPR:$r)> { bits<3> r; let Inst{2...0} = r; }

// emitter accepts the upper half of the registers in three bits
def HIGH : RegisterClass<"Toy", [i32], 32, (shl GPR, 8)>;
def UPPER : Op<17, (ins HIGH:$r)> { bits<3> r; let Inst{2...0} = r; }
