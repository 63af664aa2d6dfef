// Two pipelines
// One instruction set on a small processor and a large one. Compare the cards of
// MUL and DIV, then delete a `WriteRes` and see what the model is said to lack.

include "tdlab/machine.td"

def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "Multiplication">;
def FeatureDiv : SubtargetFeature<"div", "HasDiv", "true", "Division", [FeatureMul]>;
def HasMul : Predicate<"Subtarget->hasMul()">, AssemblerPredicate<(all_of FeatureMul), "mul">;
def HasDiv : Predicate<"Subtarget->hasDiv()">, AssemblerPredicate<(all_of FeatureDiv), "div">;

foreach n = 0...7 in
  def R#n : Register<"r"#n> {
    let Namespace = "Heron";
    let HWEncoding = n;
  }
def GPR : RegisterClass<"Heron", [i32], 32, (sequence "R%u", 0, 7)>;

// An instruction says what kind of work it does, and nothing of time.
def WriteALU : SchedWrite;
def WriteMul : SchedWrite;
def WriteDiv : SchedWrite;
def ReadOperand : SchedRead;

class Arithmetic<bits<7> opcode, string name, SchedWrite work>
    : Instruction, Sched<[work, ReadOperand, ReadOperand]> {
  bits<16> Inst;
  bits<3> rd;
  bits<3> ra;
  bits<3> rb;
  let Inst{15...9} = opcode;
  let Inst{8...6} = rd;
  let Inst{5...3} = ra;
  let Inst{2...0} = rb;

  let Namespace = "Heron";
  let Size = 2;
  let OutOperandList = (outs GPR:$rd);
  let InOperandList = (ins GPR:$ra, GPR:$rb);
  let AsmString = name # " $rd, $ra, $rb";
}

def ADD : Arithmetic<1, "add", WriteALU>;
def XOR : Arithmetic<2, "xor", WriteALU>;
def MUL : Arithmetic<3, "mul", WriteMul>, Requires<[HasMul]>;
def DIV : Arithmetic<4, "div", WriteDiv>, Requires<[HasDiv]>;

// The small one does one thing at a time, and cannot divide.
def SmallModel : SchedMachineModel {
  let IssueWidth = 1;
  let MicroOpBufferSize = 0;
}
let SchedModel = SmallModel in {
  def SmallALU : ProcResource<1>;

  def : WriteRes<WriteALU, [SmallALU]>;
  def : WriteRes<WriteMul, [SmallALU]> {
    let Latency = 8;
    let ReleaseAtCycles = [8];
  }
  def : WriteRes<WriteDiv, []> { let Unsupported = true; }
  def : ReadAdvance<ReadOperand, 0>;
  def : InstRW<[WriteALU], (instrs COPY)>;
}

// The large one has a unit for multiplying and dividing, whose results are passed on a cycle early.
def LargeModel : SchedMachineModel { let IssueWidth = 2; }
let SchedModel = LargeModel in {
  def LargeALU : ProcResource<2>;
  def LargeMulDiv : ProcResource<1>;

  def : WriteRes<WriteALU, [LargeALU]>;
  def : WriteRes<WriteMul, [LargeMulDiv]> { let Latency = 3; }
  def : WriteRes<WriteDiv, [LargeMulDiv]> {
    let Latency = 20;
    let ReleaseAtCycles = [18];
  }
  def : ReadAdvance<ReadOperand, 1, [WriteMul, WriteDiv]>;

  // A copy is free, and so is `xor r1, r2, r2`, which always gives zero.
  def LargeFree : SchedWriteRes<[]> { let Latency = 0; }
  def SameInputs : SchedPredicate<[{ MI->getOperand(1).getReg() == MI->getOperand(2).getReg() }]>;
  def LargeXor : SchedWriteVariant<[SchedVar<SameInputs, [LargeFree]>,
                                    SchedVar<NoSchedPred, [WriteALU]>]>;
  def : InstRW<[LargeFree], (instrs COPY)>;
  def : InstRW<[LargeXor], (instregex "^XOR$")>;
}

def : ProcessorModel<"heron-s", SmallModel, [FeatureMul]>;
def : ProcessorModel<"heron-l", LargeModel, [FeatureDiv]>;

defm : RemapAllTargetPseudoPointerOperands<GPR>;

def HeronInstrInfo : InstrInfo;
def Heron : Target { let InstructionSet = HeronInstrInfo; }
