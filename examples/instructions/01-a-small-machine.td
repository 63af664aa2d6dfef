// A small machine
// Sixteen-bit instructions, each with its bits, its assembly and its pattern.
// Decode 0x0298, encode `mov r1, r2`, or find a free opcode and add your own.
// LLVM's backends build it too, if it includes llvm/Target/Target.td instead.

include "tdlab/machine.td"

def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "Multiplication">;
def HasMul : Predicate<"Subtarget->hasMul()">,
             AssemblerPredicate<(all_of FeatureMul), "mul">;

def : ProcessorModel<"finch1", NoSchedModel, []>;
def : ProcessorModel<"finch2", NoSchedModel, [FeatureMul]>;

foreach n = 0...7 in
  def R#n : Register<"r"#n> {
    let Namespace = "Finch";
    let HWEncoding = n;
  }
def GPR : RegisterClass<"Finch", [i16], 16, (sequence "R%u", 0, 7)>;

def uimm6 : Operand<i16>, ImmLeaf<i16, [{ return isUInt<6>(Imm); }]>;
def uimm9 : Operand<i16>, ImmLeaf<i16, [{ return isUInt<9>(Imm); }]>;
def offset : Operand<i16>, ImmLeaf<i16, [{ return isShiftedUInt<6, 1>(Imm); }]>;

// An unset field, such as `rd`, gets the bits of the operand of its name.
class Format<bits<4> opcode, dag outputs, dag inputs, string text> : Instruction {
  bits<16> Inst;
  bits<3> rd;
  let Inst{15...12} = opcode;
  let Inst{11...9} = rd;

  let Namespace = "Finch";
  let Size = 2;
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = text;
}

class Arithmetic<bits<3> function, string name, SDNode op>
    : Format<0b0000, (outs GPR:$rd), (ins GPR:$ra, GPR:$rb), name # " $rd, $ra, $rb"> {
  bits<3> ra;
  bits<3> rb;
  let Inst{8...6} = ra;
  let Inst{5...3} = rb;
  let Inst{2...0} = function;
  let Pattern = [(set GPR:$rd, (op GPR:$ra, GPR:$rb))];
}

def ADD : Arithmetic<0b000, "add", add>;
def SUB : Arithmetic<0b001, "sub", sub>;
def AND : Arithmetic<0b010, "and", and>;
def XOR : Arithmetic<0b011, "xor", xor>;
def MUL : Arithmetic<0b100, "mul", mul>, Requires<[HasMul]>;

class Immediate<bits<4> opcode, string name, SDNode op>
    : Format<opcode, (outs GPR:$rd), (ins GPR:$ra, uimm6:$k), name # " $rd, $ra, $k"> {
  bits<3> ra;
  bits<6> k;
  let Inst{8...6} = ra;
  let Inst{5...0} = k;
  let Pattern = [(set GPR:$rd, (op GPR:$ra, uimm6:$k))];
}

def ADDI : Immediate<0b0001, "addi", add>;
def SHLI : Immediate<0b0010, "shli", shl>;

def LI : Format<0b0011, (outs GPR:$rd), (ins uimm9:$k), "li $rd, $k"> {
  bits<9> k;
  let Inst{8...0} = k;
  let Pattern = [(set GPR:$rd, uimm9:$k)];
}

// Offsets are even, so their lowest bit is left out.
class Memory<bits<4> opcode, dag outputs, dag inputs, string name>
    : Format<opcode, outputs, inputs, name # " $rd, [$ra, $k]"> {
  bits<3> ra;
  bits<7> k;
  let Inst{8...6} = ra;
  let Inst{5...0} = k{6...1};
}

let mayLoad = true in
def LD : Memory<0b1000, (outs GPR:$rd), (ins GPR:$ra, offset:$k), "ld">;
let mayStore = true in
def ST : Memory<0b1001, (outs), (ins GPR:$rd, GPR:$ra, offset:$k), "st">;

def : Pat<(i16 (load (add GPR:$ra, offset:$k))), (LD $ra, offset:$k)>;
def : Pat<(store GPR:$rd, (add GPR:$ra, offset:$k)), (ST $rd, $ra, offset:$k)>;

def : InstAlias<"mov $rd, $ra", (ADDI GPR:$rd, GPR:$ra, 0)>;
def : InstAlias<"nop", (ADDI R0, R0, 0), 2>;

defm : RemapAllTargetPseudoPointerOperands<GPR>;

def FinchInstrInfo : InstrInfo;
def Finch : Target { let InstructionSet = FinchInstrInfo; }
