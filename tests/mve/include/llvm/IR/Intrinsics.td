// Stands in for LLVM's header in tests: the names and fields that tdlab reads, and a few intrinsics.
class ValueType;
foreach name = ["i1", "i32", "v4i1", "iAny", "vAny", "pAny", "OtherVT", "MetadataVT"] in
  def name : ValueType;

class LLVMType<ValueType type> { ValueType VT = type; }
class LLVMMatchType<int overload> : LLVMType<OtherVT> { int Number = overload; }
class LLVMExtendedType<int overload> : LLVMMatchType<overload>;
class LLVMVectorElementType<int overload> : LLVMMatchType<overload>;
class LLVMScalarOrSameVectorWidth<int overload, LLVMType lane> : LLVMMatchType<overload>;

class AttrIndex;
class ImmArg<int operand> { int ArgNo = !add(operand, 1); }

class Intrinsic<list<LLVMType> results, list<LLVMType> operands, list<ImmArg> constants = []> {
  string LLVMName = "";
  list<LLVMType> RetTypes = results;
  list<LLVMType> ParamTypes = operands;
  list<ImmArg> IntrProperties = constants;
}

include "llvm/IR/IntrinsicsARM.td"
// It is not there, and must not be missed.
include "llvm/IR/IntrinsicsX86.td"
