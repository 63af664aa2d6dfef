// Says which generic instructions are legal for which types, so that tdlab can hold a target to
// GlobalISel's minimum rules.
//
// Include it alone, or after LLVM's Target.td, to which it adds only the last two classes.

#ifndef TDLAB_LEGALITY_TD
#define TDLAB_LEGALITY_TD

include "tdlab/target.td"

#ifndef TDLAB_HAS_GenericInstruction

// `typeN` stands for type index N; `ptypeN` too, where the type must be a pointer.
class TypedOperand<string index> {
  string OperandType = "OPERAND_GENERIC_" # index;
  bit IsPointer = false;
}
foreach index = ["0", "1", "2"] in {
  def "type" # index : TypedOperand<index>;
  let IsPointer = true in
  def "ptype" # index : TypedOperand<index>;
}

class GenericInstruction : Instruction;

// An opcode by the type indices of its results and of its sources.
class GenericOpcode<list<TypedOperand> results, list<TypedOperand> sources> : GenericInstruction {
  let OutOperandList = !dag(outs, results, ?);
  let InOperandList = !dag(ins, sources, ?);
}

multiclass GenericOpcodes<list<string> names, list<TypedOperand> results, list<TypedOperand> sources> {
  foreach name = names in
    def NAME # name : GenericOpcode<results, sources>;
}

defm G_ : GenericOpcodes<["IMPLICIT_DEF", "PHI", "CONSTANT", "FCONSTANT", "BLOCK_ADDR", "JUMP_TABLE",
                          "CONSTANT_POOL", "VSCALE"], [type0], []>;
defm G_ : GenericOpcodes<["FRAME_INDEX", "GLOBAL_VALUE"], [ptype0], []>;
defm G_ : GenericOpcodes<["BRCOND", "BRINDIRECT", "VASTART"], [], [type0]>;

// Arithmetic within one type.
defm G_ : GenericOpcodes<["FREEZE", "ABS", "BSWAP", "BITREVERSE", "SEXT_INREG", "FNEG", "FABS", "FSQRT"],
                         [type0], [type0]>;
defm G_ : GenericOpcodes<["ADD", "SUB", "MUL", "SDIV", "UDIV", "SREM", "UREM", "SMULH", "UMULH", "AND", "OR",
                          "XOR", "SMIN", "SMAX", "UMIN", "UMAX", "FADD", "FSUB", "FMUL", "FDIV"],
                         [type0], [type0, type0]>;
def G_FMA : GenericOpcode<[type0], [type0, type0, type0]>;

// From one type to another.
defm G_ : GenericOpcodes<["ANYEXT", "SEXT", "ZEXT", "TRUNC", "BITCAST", "INTTOPTR", "PTRTOINT", "FPEXT",
                          "FPTRUNC", "FPTOSI", "FPTOUI", "SITOFP", "UITOFP", "CTLZ", "CTTZ", "CTPOP",
                          "MERGE_VALUES", "UNMERGE_VALUES", "BUILD_VECTOR", "CONCAT_VECTORS",
                          "SPLAT_VECTOR"], [type0], [type1]>;
defm G_ : GenericOpcodes<["ICMP", "FCMP", "SHUFFLE_VECTOR"], [type0], [type1, type1]>;

// With a shift amount, a condition, a carry or a lane number.
defm G_ : GenericOpcodes<["SHL", "LSHR", "ASHR", "ROTL", "ROTR"], [type0], [type0, type1]>;
defm G_ : GenericOpcodes<["UADDO", "SADDO", "USUBO", "SSUBO"], [type0, type1], [type0, type0]>;
defm G_ : GenericOpcodes<["UADDE", "USUBE"], [type0, type1], [type0, type0, type1]>;
def G_SELECT : GenericOpcode<[type0], [type1, type0, type0]>;
def G_EXTRACT_VECTOR_ELT : GenericOpcode<[type0], [type1, type2]>;
def G_INSERT_VECTOR_ELT : GenericOpcode<[type0], [type0, type1, type2]>;

// Memory.
defm G_ : GenericOpcodes<["LOAD", "SEXTLOAD", "ZEXTLOAD"], [type0], [ptype1]>;
def G_STORE : GenericOpcode<[], [type0, ptype1]>;
defm G_ : GenericOpcodes<["PTR_ADD", "PTRMASK"], [ptype0], [ptype0, type1]>;

#endif // TDLAB_HAS_GenericInstruction

// Each opcode is legal for every combination of one type from each list. There is a list for each
// of the opcode's type indices:
//
//   def : Legal<[G_PTR_ADD], [[p0], [i32, i64]]>;
class Legal<list<GenericInstruction> opcodes, list<list<ValueType>> types> {
  list<GenericInstruction> Opcodes = opcodes;
  list<list<ValueType>> Types = types;
}

// A bitcast from `source` to `result` moves bits, as between vectors on a big-endian target, so it
// cannot be a copy. The order is that of G_BITCAST's type indices.
class ChangesBits<ValueType result, ValueType source> {
  ValueType Result = result;
  ValueType Source = source;
}

#endif // TDLAB_LEGALITY_TD
