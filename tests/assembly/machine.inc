include "tdlab/machine.td"

class Reg<string name, list<Register> parts = [], list<SubRegIndex> places = []> : RegisterWithSubRegs<name, parts> {
  let Namespace = "Toy";
  let SubRegIndices = places;
}
foreach i = 0...7 in def R#i : Reg<"r"#i>;
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 7)>;
def LOW : RegisterClass<"Toy", [i32], 32, (trunc GPR, 4)>;
def lo : SubRegIndex<32>;
def hi : SubRegIndex<32, 32>;
def mem : Operand<i32> { let MIOperandInfo = (ops GPR:$base, i32imm:$offset); }
class Op<dag outputs, dag inputs, string text> : Instruction {
  let Namespace = "Toy";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = text;
  let hasSideEffects = false;
}
def ADDI : Op<(outs GPR:$rd), (ins GPR:$rs, i32imm:$k), "addi $rd, $rs, $k">;
def LOAD : Op<(outs LOW:$rd), (ins mem:$address), "load $rd, $address">;
def INC : Op<(outs GPR:$rd), (ins GPR:$old), "inc $rd"> { let Constraints = "$rd = $old"; }
defm : RemapAllTargetPseudoPointerOperands<GPR>;
def Info : InstrInfo;
def Parser : AsmParser;
def First : AsmParserVariant { let Name = "first"; let CommentDelimiter = ";"; let RegisterPrefix = "$"; }
def Second : AsmParserVariant { let Name = "second"; let Variant = 1; let RegisterPrefix = "$"; }
def Toy : Target {
  let InstructionSet = Info;
  let AssemblyParsers = [Parser];
  let AssemblyParserVariants = [First, Second];
}
