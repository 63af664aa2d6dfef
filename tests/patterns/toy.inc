// The target that the cases in this folder share.
include "tdlab/isel.td"

def ToyInstrInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInstrInfo; }

foreach n = 0...3 in {
  def R#n : Register<"r"#n>;
  def F#n : Register<"f"#n>;
}
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 3)>;
def BYTE : RegisterClass<"Toy", [i8], 8, (sub GPR, R0, R1)>;
def ANY : RegisterClass<"Toy", [i32, f32], 32, (sequence "F%u", 0, 3)>;

def imm8 : Operand<i32>;
def address : Operand<i32> { let MIOperandInfo = (ops GPR, imm8); }
def Address : ComplexPattern<i32, 2, "selectAddress">;
def always : OperandWithDefaultOps<i32, (ops (i32 14))>;

class Inst<dag outputs, dag inputs, list<dag> pattern = []> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Pattern = pattern;
}
def ADD : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b, always:$when)>;
def ADDI : Inst<(outs GPR:$rd), (ins GPR:$a, imm8:$k)>;
def MOVE : Inst<(outs ANY:$rd), (ins ANY:$a)>;
def LOAD : Inst<(outs GPR:$rd), (ins address:$at)>;
def CLEAR : Inst<(outs), (ins GPR:$at)>;
def STORE : Inst<(outs), (ins ANY:$v, GPR:$at)>;
