// An instruction whose operands are named by its string, its bits and its pattern.
include "tdlab/machine.td"

def : ProcessorModel<"toy", NoSchedModel, []>;
def R0 : Register<"r0"> { let Namespace = "Toy"; }
def GPR : RegisterClass<"Toy", [i16], 16, (add R0)>;

def NEG : Instruction {
  bits<8> Inst;
  bits<4> rd;
  bits<4> rs;
  let Inst{7...4} = rd;
  let Inst{3...0} = rs;
  let Namespace = "Toy";
  let Size = 1;
  let OutOperandList = (outs GPR:$rd);
  let InOperandList = (ins GPR:$rs);
  let AsmString = "neg $rd, $rs";
  let Pattern = [(set GPR:$rd, (sub 0, GPR:$rs))];
}

defm : RemapAllTargetPseudoPointerOperands<GPR>;
def ToyInstrInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInstrInfo; }
