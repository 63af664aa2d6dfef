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

// disassembler refuses one opcode twice
def NOP : Op<0x10>;
def HALT : Op<16>;

// disassembler refuses an opcode that comes through a def and a field
class Code<bits<4> value> { bits<4> Value = value; }
def Plus : Code<1>;
def Minus : Code<1>;
class Alu<Code kind> : Op<0x11> {
  bits<8> function;
  let function{7...4} = 0;
  let function{3...0} = kind.Value;
  let Inst{7...0} = function;
}
def ADD : Alu<Plus>;
def SUB : Alu<Minus>;

// disassembler refuses just once a `defm` that repeats another
multiclass Both<bits<7> opcode> {
  def r : Op<{opcode, 0}>;
  def i : Op<{opcode, 1}>;
}
defm AND : Both<0x10>;
defm OR : Both<0x10>;

// disassembler refuses just once a multiclass that is wrong in each use
multiclass Twins<bits<7> opcode> {
  def a : Op<{opcode, 0}>;
  def b : Op<{opcode, 0}>;
}
defm SHL : Twins<0x18>;
defm SHR : Twins<0x19>;

// disassembler refuses just once a loop that forgets its variable
foreach n = 0...9 in def TRAP#n : Op<0x40>;

// disassembler refuses two that each fix a part of one run
def LEFT : Op<0x41> { let Inst{7...4} = 1; }
def RIGHT : Op<0x41> { let Inst{3...0} = 2; }

// disassembler accepts one that fixes a run which the other leaves open
def PUSH : OpR<0x42, (ins GPR:$ra)>;
def PUSH0 : Op<0x42> { let Inst{3...0} = 0; }

// disassembler refuses two that differ only in soft bits
def SOFT0 : Op<0x43> { let Inst{0} = 0; bits<16> SoftFail = 1; }
def SOFT1 : Op<0x43> { let Inst{0} = 1; bits<16> SoftFail = 1; }

// disassembler accepts repeats that it never compares
def SAME : Op<0x44>;
def ELSEWHERE : Op<0x44> { let DecoderNamespace = "Other"; }
def CODEGEN : Op<0x44> { let isCodeGenOnly = true; }
def PARSED : Op<0x44> { let isAsmParserOnly = true; }
def PSEUDO : Op<0x44> { let isPseudo = true; }
def UNSIZED : Op<0x44> { let Size = 0; }

// disassembler refuses a repeat in a namespace, whatever the predicates
def Never : Predicate<"false">;
let DecoderNamespace = "Vendor" in {
  def FIRST : Op<0x45>;
  def SECOND : Op<0x45> { let Predicates = [Never]; }
}

// disassembler refuses an additional encoding that is taken
def RET : Op<0x46>;
def IRET : Op<0x47>;
def OldRet : AdditionalEncoding<RET> {
  bits<16> Inst;
  let Inst{15...8} = 0x47;
  let Size = 2;
}
