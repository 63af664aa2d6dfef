// Slips in patterns
// LLVM answers the first with "Type set is empty for each HW mode", and the
// second with "Could not infer all types in pattern!". Each finding here names
// the facts behind it, and two come with a fix.

include "tdlab/isel.td"

def WrenInstrInfo : InstrInfo;
def Wren : Target { let InstructionSet = WrenInstrInfo; }

foreach n = 0...7 in
  def R#n : Register<"r"#n>;
def GPR : RegisterClass<"Wren", [i32], 32, (sequence "R%u", 0, 7)>;
def BYTE : RegisterClass<"Wren", [i8], 8, (add R0, R1)>;
def imm8 : Operand<i32>;

class Inst<dag outputs, dag inputs> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
}
def SHLI : Inst<(outs GPR:$rd), (ins GPR:$a, imm8:$k)>;
def SUB : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b)>;
def CLEAR : Inst<(outs), (ins GPR:$at)>;
let mayLoad = false in
def LOAD : Inst<(outs GPR:$rd), (ins GPR:$at)>;

// The operand is called imm8, but its type is i32.
def : Pat<(shl GPR:$x, (i8 imm:$k)), (SHLI $x, imm:$k)>;

// A zero of which width?
def : Pat<(store 0, GPR:$at), (CLEAR $at)>;

// The result has a name that the source lacks.
def : Pat<(sub GPR:$left, GPR:$right), (SUB $left, $rihgt)>;

// A result lists only the instruction's inputs.
def : Pat<(sub 0, GPR:$x), (SUB R1, R0, $x)>;

// Once the others are mended: LOAD says that it does not load.
def : Pat<(i32 (load GPR:$at)), (LOAD $at)>;
