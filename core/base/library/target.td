// Value types, hardware modes and instructions: what tdlab/sdnode.td and tdlab/legality.td share.
//
// Classes and fields have the names that LLVM's backends read. After LLVM's own Target.td this file
// adds nothing: in a built-in library, tdlab defines TDLAB_HAS_X when a class X exists.

#ifndef TDLAB_TARGET_TD
#define TDLAB_TARGET_TD

#ifndef TDLAB_HAS_ValueType

class ValueType<int bitWidth, string spelling = NAME> {
  string LLVMName = spelling;  // as C++ writes it after `MVT::`
  int Size = bitWidth;         // of a scalable vector, the least it can be
  bit isVector = false;
  bit isScalable = false;
  int nElem = 1;
  ValueType ElementType = ?;
}

class VTVec<int lanes, ValueType lane> : ValueType<!mul(lanes, lane.Size)> {
  let isVector = true;
  let nElem = lanes;
  let ElementType = lane;
}

class VTScalableVec<int lanes, ValueType lane> : VTVec<lanes, lane> {
  let isScalable = true;
}

// A pointer as wide as `integer`: def p0 : PtrValueType<i64, 0>;
class PtrValueType<ValueType integer, int space> : ValueType<integer.Size, integer.LLVMName> {
  int AddrSpace = space;
}

// The type of chains, basic blocks and condition codes.
def OtherVT : ValueType<0, "Other">;

// Generated tables sort types in the order of their defs, so this order is that of LLVM's enum.
foreach width = [1, 8, 16, 32, 64, 128] in
  def "i" # width : ValueType<width>;
def bf16 : ValueType<16>;
foreach width = [16, 32, 64, 128] in
  def "f" # width : ValueType<width>;

// Fixed vectors of up to 512 bits, then scalable ones.
foreach lane = [i1, i8, i16, i32, i64, f16, bf16, f32, f64] in
  foreach lanes = !filter(n, [1, 2, 4, 8, 16, 32, 64], !le(!mul(n, lane.Size), 512)) in
    def "v" # lanes # lane : VTVec<lanes, lane>;
foreach lane = [i1, i8, i16, i32, i64, f16, bf16, f32, f64] in
  foreach lanes = !filter(n, [1, 2, 4, 8, 16, 32, 64], !le(!mul(n, lane.Size), 512)) in
    def "nxv" # lanes # lane : VTScalableVec<lanes, lane>;

def Glue : ValueType<0>;
def untyped : ValueType<8, "Untyped">;
def iPTR : ValueType<0>;  // an integer as wide as a pointer

#endif // TDLAB_HAS_ValueType

#ifndef TDLAB_HAS_Target

// The def's name gives the namespace of the target's opcodes: `def Toy : Target;` has `ToyISD`.
class Target {
#ifdef TDLAB_ISEL_TD
  InstrInfo InstructionSet = ?;
#endif
#ifdef TDLAB_MACHINE_TD
  list<AsmParser> AssemblyParsers = [DefaultAsmParser];
  list<AsmParserVariant> AssemblyParserVariants = [DefaultAsmParserVariant];
  list<AsmWriter> AssemblyWriters = [DefaultAsmWriter];
#endif
}

class Predicate<string condition> {
  string CondString = condition;
#ifdef TDLAB_MACHINE_TD
  // The features that an assembler asks for in its place; see `AssemblerPredicate`.
  bit AssemblerMatcherPredicate = false;
  dag AssemblerCondDag = ?;
  string PredicateName = "";
#endif
}

// A variant of the target, such as its 64-bit form.
class HwMode<list<Predicate> conditions = []> {
  list<Predicate> Predicates = conditions;
}
def DefaultMode : HwMode;

class HwModeSelect<list<HwMode> modes> {
  list<HwMode> Modes = modes;
}

// A type that depends on the mode: one entry of `types` for each of `modes`.
class ValueTypeByHwMode<list<HwMode> modes, list<ValueType> types>
    : HwModeSelect<modes>, ValueType<0> {
  list<ValueType> Objects = types;
}

def outs;
def ins;

#ifdef TDLAB_MACHINE_TD
// The bits themselves are a field of your own, `bits<N> Inst`, where an operand's bits are those of an
// unset field of the operand's name.
class InstructionEncoding {
  int Size;                      // in bytes
  string DecoderNamespace = "";  // only encodings of one namespace and size must differ in their bits
  list<Predicate> Predicates = [];
  string DecoderMethod = "";     // C++ that decodes all the operands
  bit hasCompleteDecoder = true; // if not, that C++ may leave a word to the next encoding that matches
}

// One of `encodings` for each of `modes`; an instruction names it as its `EncodingInfos`.
class EncodingByHwMode<list<HwMode> modes, list<InstructionEncoding> encodings> : HwModeSelect<modes> {
  list<InstructionEncoding> Objects = encodings;
}

// An encoding of variable length is a dag of these, in the place of bits:
//   dag Inst = (descend 0b0101, (operand "$rd", 4), (slice "$k", 7, 0, (encoder "encodeK")));
foreach name = ["ascend", "descend", "operand", "slice", "encoder", "decoder"] in
  def name;
#endif

class Instruction
#ifdef TDLAB_MACHINE_TD
    : InstructionEncoding
#endif
{
  dag OutOperandList = (outs);
  dag InOperandList = (ins);
  list<dag> Pattern = [];
#ifdef TDLAB_ISEL_TD
  list<Predicate> Predicates = [];
  int AddedComplexity = 0;   // raises its pattern above others
  list<Register> Defs = [];  // the registers that it writes without naming them
  string Constraints = "";   // such as "$rd = $a"
  // Each of these that is left unset is inferred from its first pattern.
  bit mayLoad = ?;
  bit mayStore = ?;
  bit hasSideEffects = ?;
#endif
#ifdef TDLAB_MACHINE_TD
  string Namespace = "";
  string AsmString = "";  // such as "add $rd, $a, $b"
  let Size = 0;
  EncodingByHwMode EncodingInfos = ?;
  string PostEncoderMethod = "";  // C++ that may change the finished word
  bit isPseudo = false;         // it has neither an encoding nor assembly
  bit isCodeGenOnly = false;    // it is encoded, but never decoded or parsed
  bit isAsmParserOnly = false;  // it is parsed and encoded, but never decoded
  list<Register> Uses = [];     // the registers that it reads without naming them
  list<SchedReadWrite> SchedRW = ?;
  bit hasNoSchedulingInfo = false;
  bit isBranch = false;
  bit isCall = false;
  bit isReturn = false;
  bit isTerminator = false;
  bit isBarrier = false;
  bit isCommutable = false;
  bits<64> TSFlags = 0;  // for the target's own use
#endif
}

#ifdef TDLAB_MACHINE_TD
// Other bits that are decoded as `instruction`, but never emitted.
class AdditionalEncoding<Instruction instruction> : InstructionEncoding {
  Instruction AliasOf = instruction;
}
#endif

#endif // TDLAB_HAS_Target
#endif // TDLAB_TARGET_TD
