// A whole small target for instruction selection: registers, operands, more nodes, and all that
// patterns are made of.
//
// Include it before tdlab's other libraries, since it gives their classes more fields. After LLVM's
// own Target.td it adds nothing but what tdlab/sdnode.td does.

#ifndef TDLAB_ISEL_TD
#define TDLAB_ISEL_TD

#ifdef TDLAB_HAS_ComplexPattern
include "tdlab/sdnode.td"
#else

class SubRegIndex<int size, int offset = 0> {
  int Size = size;
  int Offset = offset;
#ifdef TDLAB_MACHINE_TD
  string Namespace = "";
  list<SubRegIndex> ComposedOf = [];
#endif
}

class Register<string name, list<string> otherNames = []> {
  string AsmName = name;
  list<string> AltNames = otherNames;
#ifdef TDLAB_MACHINE_TD
  string Namespace = "";
  bits<16> HWEncoding = 0;               // its number in an instruction
  list<Register> SubRegs = [];           // the registers that it is made of,
  list<SubRegIndex> SubRegIndices = [];  // and where each lies in it
  bit CoveredBySubRegs = false;
  list<Register> Aliases = [];           // those that overlap it in some other way
#endif
}

// `def Toy : Target { let InstructionSet = ToyInstrInfo; }` says that the target is ready for every check.
class InstrInfo { bit guessInstructionProperties = true; }

include "tdlab/sdnode.td"

// ---- Operands ----

// Besides `add`, `sub` and `shl`, these make the members of a register class: (sequence "R%u", 0, 7).
def sequence;
def interleave;
def decimate;

def variable_ops;  // any number of further operands
class unknown_class;
def unknown : unknown_class;  // an operand of any type

class Operand<ValueType type> {
  ValueType Type = type;
  dag MIOperandInfo = (ops);  // its parts, such as the base and the offset of an address
#ifdef TDLAB_MACHINE_TD
  // The names of C++ functions that take the place of the plain number.
  string EncoderMethod = "";
  string DecoderMethod = "";
  bit hasCompleteDecoder = true;
  string PrintMethod = "printOperand";
  AsmOperandClass ParserMatchClass = ImmAsmOperand;
#endif
}
def i32imm : Operand<i32>;
def i64imm : Operand<i64>;

// An operand that a pattern may leave out.
class OperandWithDefaultOps<ValueType type, dag values> : Operand<type> { dag DefaultOps = values; }

class RegisterOperand<RegisterClass registers> { RegisterClass RegClass = registers; }

// ---- Nodes ----

def timm : SDNode<"ISD::TargetConstant", SDTIntLeaf>;

def SDTIntShiftOp : SDTypeProfile<1, 2, [SDTCisInt<0>, SDTCisSameAs<0, 1>, SDTCisInt<2>]>;
foreach name = ["shl", "srl", "sra"] in
  def name : SDNode<"ISD::" # !toupper(name), SDTIntShiftOp>;

class SDTResize<int narrow, int wide>
    : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisInt<1>, SDTCisOpSmallerThanOp<narrow, wide>,
                           SDTCisSameNumEltsAs<0, 1>]>;
def sext : SDNode<"ISD::SIGN_EXTEND", SDTResize<1, 0>>;
def zext : SDNode<"ISD::ZERO_EXTEND", SDTResize<1, 0>>;
def trunc : SDNode<"ISD::TRUNCATE", SDTResize<0, 1>>;
def bitconvert : SDNode<"ISD::BITCAST", SDTypeProfile<1, 1, []>>;

class CondCode;
foreach name = ["EQ", "NE", "LT", "LE", "GT", "GE", "ULT", "ULE", "UGT", "UGE"] in
  def "SET" # name : CondCode;
def setcc : SDNode<"ISD::SETCC", SDTypeProfile<1, 3, [SDTCisInt<0>, SDTCisSameAs<1, 2>, SDTCisVT<3, OtherVT>]>>;
def select : SDNode<"ISD::SELECT", SDTypeProfile<1, 3, [SDTCisInt<1>, SDTCisSameAs<0, 2>, SDTCisSameAs<2, 3>]>>;

def br : SDNode<"ISD::BR", SDTypeProfile<0, 1, [SDTCisVT<0, OtherVT>]>, [SDNPHasChain]>;
def brcond : SDNode<"ISD::BRCOND", SDTypeProfile<0, 2, [SDTCisInt<0>, SDTCisVT<1, OtherVT>]>, [SDNPHasChain]>;

// (load address) and (store value, address)
def load : SDNode<"ISD::LOAD", SDTypeProfile<1, 1, [SDTCisPtrTy<1>]>,
                  [SDNPHasChain, SDNPMayLoad, SDNPMemOperand]>;
def store : SDNode<"ISD::STORE", SDTypeProfile<0, 2, [SDTCisPtrTy<1>]>,
                   [SDNPHasChain, SDNPMayStore, SDNPMemOperand]>;

// ---- Patterns ----

def null_frag : SDPatternOperator;  // switches off the pattern that holds it
def srcvalue;                       // matches any value, which the result does not use

// C++ that makes one constant from another.
class SDNodeXForm<SDNode of, code body> {
  SDNode Opcode = of;
  code XFormFunction = body;
}

// A node of no operands that some C++ accepts.
class PatLeaf<dag leaf, code test = [{}]> : PatFrag<(ops), leaf> { code PredicateCode = test; }

// A constant, `Imm`, that some C++ accepts.
class ImmLeaf<ValueType type, code test, SDNode constant = imm> : PatFrag<(ops), (type constant)> {
  code ImmediateCode = test;
}
class TImmLeaf<ValueType type, code test> : ImmLeaf<type, test, timm>;

// A fragment of a result.
class OutPatFrag<dag parameters, dag body> : PatFrag<parameters, body>;

// A value that the C++ `function` takes apart into `count` operands.
class ComplexPattern<ValueType type, int count, string function, list<SDNode> roots = []> {
  ValueType Ty = type;
  int NumOperands = count;
  string SelectFunc = function;
  list<SDNode> RootNodes = roots;
  int Complexity = -1;  // three for each operand
}

// ---- Intrinsics ----

class LLVMType<ValueType type> { ValueType VT = type; }
foreach type = [i1, i8, i16, i32, i64] in
  def "llvm_" # type # "_ty" : LLVMType<type>;

class IntrinsicProperty;
foreach name = ["IntrNoMem", "IntrReadMem", "IntrWriteMem", "IntrHasSideEffects", "Commutative"] in
  def name : IntrinsicProperty;

// The operand is always a constant: ImmArg<ArgIndex<0>>.
class ArgIndex<int place> { int Value = !add(place, 1); }
class ImmArg<ArgIndex index> : IntrinsicProperty { int ArgNo = index.Value; }

class Intrinsic<list<LLVMType> results, list<LLVMType> parameters = [],
                list<IntrinsicProperty> properties = []> : SDPatternOperator {
  list<LLVMType> RetTypes = results;
  list<LLVMType> ParamTypes = parameters;
  list<IntrinsicProperty> IntrProperties = properties;
}

#endif // TDLAB_HAS_ComplexPattern
#endif // TDLAB_ISEL_TD
