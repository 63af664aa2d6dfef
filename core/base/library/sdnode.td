// Describes SelectionDAG nodes, and says how C++ builds them.
//
// Include it alone, or after LLVM's Target.td, to which it adds only the last section.

#ifndef TDLAB_SDNODE_TD
#define TDLAB_SDNODE_TD

include "tdlab/target.td"

#ifndef TDLAB_HAS_SDNode

// ---- Constraints. Results are numbered first, then operands; chain and glue have no number. ----

class SDTypeConstraint<int value> { int OperandNum = value; }

class SDTCisInt<int value> : SDTypeConstraint<value>;    // an integer, or a vector of them
class SDTCisFP<int value> : SDTypeConstraint<value>;     // a float, or a vector of them
class SDTCisVec<int value> : SDTypeConstraint<value>;    // any vector
class SDTCisPtrTy<int value> : SDTypeConstraint<value>;  // an integer as wide as a pointer

// The value, or each of its lanes, is of the given type.
class SDTCisVT<int value, ValueType type> : SDTypeConstraint<value> { ValueType VT = type; }
class SDTCVecEltisVT<int value, ValueType type> : SDTypeConstraint<value> { ValueType VT = type; }

// Two values agree in type, in lane count, or in width.
class SDTCisSameAs<int a, int b> : SDTypeConstraint<a> { int OtherOperandNum = b; }
class SDTCisSameNumEltsAs<int a, int b> : SDTypeConstraint<a> { int OtherOperandNum = b; }
class SDTCisSameSizeAs<int a, int b> : SDTypeConstraint<a> { int OtherOperandNum = b; }

// `a` is narrower than `b`. In the second, `a` is an operand that names a type.
class SDTCisOpSmallerThanOp<int a, int b> : SDTypeConstraint<a> { int BigOperandNum = b; }
class SDTCisVTSmallerThanOp<int a, int b> : SDTypeConstraint<a> { int OtherOperandNum = b; }

// `a` is one lane of the vector `b`, or a shorter vector of such lanes.
class SDTCisEltOfVec<int a, int b> : SDTypeConstraint<a> { int OtherOpNum = b; }
class SDTCisSubVecOfVec<int a, int b> : SDTypeConstraint<a> { int OtherOpNum = b; }

// An operand count of -1 allows any number.
class SDTypeProfile<int results, int operands, list<SDTypeConstraint> rules> {
  int NumResults = results;
  int NumOperands = operands;
  list<SDTypeConstraint> Constraints = rules;
}

// ---- Nodes ----

class SDNodeProperty;
def SDNPHasChain : SDNodeProperty;    // a chain is its first operand, and follows its results
def SDNPOutGlue : SDNodeProperty;     // glue is its last result
def SDNPInGlue : SDNodeProperty;      // glue is its last operand
def SDNPOptInGlue : SDNodeProperty;   // glue may be its last operand
def SDNPVariadic : SDNodeProperty;    // registers may follow its fixed operands
def SDNPMemOperand : SDNodeProperty;  // it carries a description of the memory it touches
foreach fact = ["MayLoad", "MayStore", "SideEffect", "Commutative", "Associative"] in
  def "SDNP" # fact : SDNodeProperty;

class SDPatternOperator;

class SDNode<string enumerator, SDTypeProfile profile, list<SDNodeProperty> properties = [],
             string cppClass = "SDNode"> : SDPatternOperator {
  string Opcode = enumerator;
  SDTypeProfile TypeProfile = profile;
  list<SDNodeProperty> Properties = properties;
  string SDClass = cppClass;
  bits<32> TSFlags = 0;
  bit IsStrictFP = false;
}

// `count` operands, all of the result's type, which meets `rules`.
class SDTUniform<int count, list<SDTypeConstraint> rules>
    : SDTypeProfile<1, count, !listconcat(rules, !foreach(n, !range(count), SDTCisSameAs<0, !add(n, 1)>))>;

def SDTNone : SDTypeProfile<0, 0, []>;
def SDTIntLeaf : SDTUniform<0, [SDTCisInt<0>]>;
def SDTIntUnaryOp : SDTUniform<1, [SDTCisInt<0>]>;
def SDTIntBinOp : SDTUniform<2, [SDTCisInt<0>]>;
def SDTFPUnaryOp : SDTUniform<1, [SDTCisFP<0>]>;
def SDTFPBinOp : SDTUniform<2, [SDTCisFP<0>]>;

// A few generic nodes, to write patterns with.
def imm : SDNode<"ISD::Constant", SDTIntLeaf>;
def bb : SDNode<"ISD::BasicBlock", SDTypeProfile<1, 0, [SDTCisVT<0, OtherVT>]>>;
foreach name = ["add", "sub", "mul", "and", "or", "xor"] in
  def name : SDNode<"ISD::" # !toupper(name), SDTIntBinOp,
                    !if(!eq(name, "sub"), [], [SDNPCommutative, SDNPAssociative])>;
foreach name = ["fadd", "fsub", "fmul", "fdiv"] in
  def name : SDNode<"ISD::" # !toupper(name), SDTFPBinOp>;

// ---- Patterns ----

def set;   // (set GPR:$result, ...), in an instruction's pattern
def ops;   // (ops node:$a, node:$b), the parameters of a fragment
def node;

class RegisterClass<string namespace, list<ValueType> types, int alignment = 0, dag members = (ops)> {
  string Namespace = namespace;
  list<ValueType> RegTypes = types;
  int Alignment = alignment;
  dag MemberList = members;
}

class PatFrags<dag parameters, list<dag> alternatives> : SDPatternOperator {
  dag Operands = parameters;
  list<dag> Fragments = alternatives;
}
class PatFrag<dag parameters, dag body> : PatFrags<parameters, [body]>;

class Pattern<dag match, list<dag> replacements> {
  dag PatternToMatch = match;
  list<dag> ResultInstrs = replacements;
#ifdef TDLAB_ISEL_TD
  list<Predicate> Predicates = [];
  int AddedComplexity = 0;
#endif
}
class Pat<dag match, dag replacement> : Pattern<match, [replacement]>;

#endif // TDLAB_HAS_SDNode

// ---- Nodes as built ----

// Chain and glue, spelt as in a DAG dump. Before LLVM 22 the def for glue is `FlagVT`.
defvar ch = OtherVT;
defvar glue = !cast<ValueType>(!if(!exists<ValueType>("Glue"), "Glue", "FlagVT"));

// What one call of `DAG.getNode` makes, to be held against the node's description:
//
//   def : BuiltNode<[i32, ch], (my_load ch, i64)>;
//
// An operand is a value type, one of the three kinds below, or `?` when its type is unknown.
class BuiltNode<list<ValueType> results, dag node> {
  list<ValueType> Results = results;
  dag Node = node;
  // Where set, these win over the settings of the page or the command line.
  int PointerWidth = ?;
  HwMode Mode = ?;
}

class RegisterNode<ValueType type> { ValueType VT = type; }   // DAG.getRegister
class ValueTypeNode<ValueType type> { ValueType VT = type; }  // DAG.getValueType
def RegisterMaskNode;                                         // DAG.getRegisterMask

#endif // TDLAB_SDNODE_TD
