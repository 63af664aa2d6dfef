// Features, processors, and how long each processor takes over an instruction.
//
// It is a part of tdlab/machine.td; include that.

#ifndef TDLAB_PROCESSORS_TD
#define TDLAB_PROCESSORS_TD

// ---- Features ----

// Something that a processor may have. `+name` among the features turns it on, with all that it implies.
// In C++ it sets the subtarget's member `member` to `value`:
//   def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "Multiplication">;
class SubtargetFeature<string name, string member, string value, string description,
                       list<SubtargetFeature> implied = []> {
  string Name = name;
  string FieldName = member;
  string Value = value;
  string Desc = description;
  list<SubtargetFeature> Implies = implied;
}

// An assembler runs no `Predicate`'s C++. Mix this in to tell it which features are meant:
//   def HasMul : Predicate<"Subtarget->hasMul()">, AssemblerPredicate<(all_of FeatureMul), "mul">;
class AssemblerPredicate<dag features, string wording = ""> {
  bit AssemblerMatcherPredicate = true;
  dag AssemblerCondDag = features;
  string PredicateName = wording;  // as in "instruction requires: ..."
}
def all_of;
def any_of;
// One name serves both for (all_of (not FeatureMul)) and for a pattern that flips every bit.
def not : PatFrag<(ops node:$value), (xor node:$value, -1)>;

// Mix this into an instruction or a pattern: def MUL : ..., Requires<[HasMul]>;
class Requires<list<Predicate> all> { list<Predicate> Predicates = all; }

// ---- What an instruction does ----

// An instruction names a kind of work for each output, then a kind of use for each input, and says
// nothing of time:  def ADD : ..., Sched<[WriteALU, ReadALU, ReadALU]>;
class SchedWrite : SchedReadWrite;
class SchedRead : SchedReadWrite;
class Sched<list<SchedReadWrite> kinds> { list<SchedReadWrite> SchedRW = kinds; }
def NoWrite : SchedWrite;     // an output that costs nothing
def ReadDefault : SchedRead;  // an input that is read at once

// LLVM gives every target this instruction, and a complete model must have an `InstRW` for it.
def COPY : Instruction {
  let Namespace = "TargetOpcode";
  let OutOperandList = (outs unknown:$to);
  let InOperandList = (ins unknown:$from);
  let isPseudo = true;
  let isCodeGenOnly = true;
  let hasSideEffects = false;
  let mayLoad = false;
  let mayStore = false;
}

// ---- What that costs on one processor ----

// One design of pipeline. Each def below joins one by `let SchedModel = ... in`.
// A figure of -1 leaves the choice to LLVM.
class SchedMachineModel {
  int IssueWidth = -1;         // micro-ops begun in one cycle
  int MicroOpBufferSize = -1;  // 0 if it runs in order
  int LoadLatency = -1;
  int MispredictPenalty = -1;
  bit CompleteModel = true;    // whether an instruction with no costs is an error
  list<Predicate> UnsupportedFeatures = [];  // instructions that need these are excused
  bit FullInstRWOverlapCheck = true;
  bit NoModel = false;
}
def NoSchedModel : SchedMachineModel {
  let CompleteModel = false;
  let NoModel = true;
}

class ProcResourceKind;
class ProcResourceUnits<ProcResourceKind kind, int count> {
  SchedMachineModel SchedModel = ?;
  ProcResourceKind Kind = kind;
  int NumUnits = count;
  int BufferSize = -1;         // 0 if an instruction must wait until a unit is free
  ProcResourceKind Super = ?;  // a larger pool that these units are drawn from
}

// `count` like units, such as two ALUs.
class ProcResource<int count> : ProcResourceKind, ProcResourceUnits<!cast<ProcResourceKind>(NAME), count>;

// Whichever of several resources is free.
class ProcResGroup<list<ProcResource> choices> : ProcResourceKind {
  SchedMachineModel SchedModel = ?;
  list<ProcResource> Resources = choices;
  int BufferSize = -1;
}

class ProcWriteResources<list<ProcResourceKind> used> {
  SchedMachineModel SchedModel = ?;
  int Latency = 1;  // cycles until the result can be read
  int NumMicroOps = 1;
  list<ProcResourceKind> ProcResources = used;
  // For each resource, the cycle in which it is taken (0 if left out) and given back (1).
  list<int> AcquireAtCycles = [];
  list<int> ReleaseAtCycles = [];
  bit Unsupported = false;  // this processor never does such work
}

// The cost of a kind of work:  def : WriteRes<WriteMul, [Multiplier]> { let Latency = 3; }
class WriteRes<SchedWrite work, list<ProcResourceKind> used> : ProcWriteResources<used> {
  SchedWrite WriteType = work;
}

// A new kind of work together with its cost, for an `InstRW` or a variant.
class SchedWriteRes<list<ProcResourceKind> used> : SchedWrite, ProcWriteResources<used>;

class ProcReadAdvance<int early, list<SchedWrite> after = []> {
  SchedMachineModel SchedModel = ?;
  int Cycles = early;
  list<SchedWrite> ValidWrites = after;
  bit Unsupported = false;
}

// A bypass: such an input gets its value `early` cycles sooner, from the writes `after` or from any.
class ReadAdvance<SchedRead use, int early, list<SchedWrite> after = []> : ProcReadAdvance<early, after> {
  SchedRead ReadType = use;
}
class SchedReadAdvance<int early, list<SchedWrite> after = []> : SchedRead, ProcReadAdvance<early, after>;

// ---- Exceptions ----

// Other costs for some instructions, named as (instrs DIV, REM), or as (instregex "DIV") by how their
// names start.
class InstRW<list<SchedReadWrite> kinds, dag instructions> {
  SchedMachineModel SchedModel = ?;
  list<SchedReadWrite> OperandReadWrites = kinds;
  dag Instrs = instructions;
}
def instrs;
def instregex;

// On this processor, one kind costs what another does.
class SchedAlias<SchedReadWrite kind, SchedReadWrite same> {
  SchedMachineModel SchedModel = ?;
  SchedReadWrite MatchRW = kind;
  SchedReadWrite AliasRW = same;
}

// Several kinds of work, one after another. Their latencies add up.
class WriteSequence<list<SchedWrite> steps, int times = 1> : SchedWrite {
  SchedMachineModel SchedModel = ?;
  list<SchedWrite> Writes = steps;
  int Repeat = times;
}

// A cost that depends on the operands: the first `SchedVar` whose C++ holds. End with `NoSchedPred`.
class SchedPredicateBase;
class SchedPredicate<code test> : SchedPredicateBase {
  SchedMachineModel SchedModel = ?;
  code Predicate = test;
}
def NoSchedPred : SchedPredicate<[{true}]>;
class SchedVar<SchedPredicateBase when, list<SchedReadWrite> kinds> {
  SchedPredicateBase Predicate = when;
  list<SchedReadWrite> Selected = kinds;
}
class SchedVariant<list<SchedVar> cases> {
  SchedMachineModel SchedModel = ?;
  list<SchedVar> Variants = cases;
  bit Variadic = false;
}
class SchedWriteVariant<list<SchedVar> cases> : SchedWrite, SchedVariant<cases>;
class SchedReadVariant<list<SchedVar> cases> : SchedRead, SchedVariant<cases>;

// ---- Processors ----

class Processor {
  string Name = "";
  SchedMachineModel SchedModel = NoSchedModel;
  list<SubtargetFeature> Features = [];
  list<SubtargetFeature> TuneFeatures = [];  // those that only steer the compiler's choices
}

// What the name of a CPU chooses:  def : ProcessorModel<"toy2", Toy2Model, [FeatureMul]>;
class ProcessorModel<string name, SchedMachineModel pipeline, list<SubtargetFeature> has,
                     list<SubtargetFeature> tuning = []> : Processor {
  let Name = name;
  let SchedModel = pipeline;
  let Features = has;
  let TuneFeatures = tuning;
}

#endif // TDLAB_PROCESSORS_TD
