// Slips in assembly
// LLVM stops at the first of these five, and points only at the def. Here each
// is underlined inside its string or its dag, and three come with a fix.

include "tdlab/machine.td"

foreach n = 0...7 in
  def R#n : Register<"r"#n> { let Namespace = "Rook"; }
def GPR : RegisterClass<"Rook", [i32], 32, (sequence "R%u", 0, 7)>;

class Op<dag outputs, dag inputs, string text> : Instruction {
  let Namespace = "Rook";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = text;
  let hasSideEffects = false;
}

// One slip in a multiclass is one error, however many defs it makes.
multiclass Binary<string name> {
  def rr : Op<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2), name # " $rd, $rs1, $rs">;
  def ri : Op<(outs GPR:$rd), (ins GPR:$rs1, i32imm:$k), name # "i $rd, $rs1, $k">;
}
defm ADD : Binary<"add">;
defm SUB : Binary<"sub">;

// The printer ends a name at the bracket, but the assembler does not.
def LOAD : Op<(outs GPR:$rd), (ins GPR:$base, i32imm:$k), "lw $rd, ${k}($base)">;

def INC : Op<(outs GPR:$rd), (ins GPR:$old), "inc $rd"> {
  let Constraints = "$rd=$old";
}

// Only `isCodeGenOnly` keeps an instruction from the assembler.
def RETURN : Op<(outs), (ins), ""> { let isPseudo = true; }

def : InstAlias<"mov $rd, $rs", (ADDri GPR:$rd, GPR:$rs, 0)>;
def : InstAlias<"neg $rd, $rs", (SUBrr GPR:$rd, 0, GPR:$rs)>;

defm : RemapAllTargetPseudoPointerOperands<GPR>;
def RookInstrInfo : InstrInfo;
def RookAsmParser : AsmParser;
def Rook : Target {
  let InstructionSet = RookInstrInfo;
  let AssemblyParsers = [RookAsmParser];
}
