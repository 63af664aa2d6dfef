// The target that the cases in this folder share. `Quick` is sound as it is.
def Info : InstrInfo;
def Toy : Target { let InstructionSet = Info; }
def R0 : Register<"r0"> { let Namespace = "Toy"; }
def GPR : RegisterClass<"Toy", [i32], 32, (add R0)>;
defm : RemapAllTargetPseudoPointerOperands<GPR>;

def FeatureA : SubtargetFeature<"a", "HasA", "true", "">;
def FeatureB : SubtargetFeature<"b", "HasB", "true", "", [FeatureA]>;
def HasA : Predicate<"Subtarget->hasA()">, AssemblerPredicate<(all_of FeatureA)>;

def WriteALU : SchedWrite;
def WriteMul : SchedWrite;
def ReadALU : SchedRead;

class Op : Instruction {
  let Namespace = "Toy";
  let OutOperandList = (outs);
  let InOperandList = (ins);
  let AsmString = !tolower(NAME);
}
def ADD : Op, Sched<[WriteALU, ReadALU]>;
def ADDI : Op, Sched<[WriteALU, ReadALU]>;
def MUL : Op, Sched<[WriteMul]>;

multiclass Costs<SchedMachineModel model> {
  let SchedModel = model in {
    def ALU : ProcResource<1>;
    def : WriteRes<WriteALU, [!cast<ProcResource>(NAME # "ALU")]>;
    def : WriteRes<WriteMul, []>;
    def : ReadAdvance<ReadALU, 0>;
    def : InstRW<[WriteALU], (instrs COPY)>;
  }
}
def Quick : SchedMachineModel;
defm Quick : Costs<Quick>;
def : ProcessorModel<"quick", Quick, [FeatureA]>;

def IsOdd : SchedPredicate<[{ isOdd(MI) }]>;
class IfOdd<SchedReadWrite odd, SchedReadWrite even>
    : SchedWriteVariant<[SchedVar<IsOdd, [odd]>, SchedVar<NoSchedPred, [even]>]>;
