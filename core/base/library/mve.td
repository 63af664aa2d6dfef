// A schema for describing Arm MVE and CDE intrinsics to Clang.
//
// An intrinsic is a C function that the compiler knows by heart. One record
// describes a whole family of them:
//
//   let params = [s8, u16] in
//   def vaddq : Intrinsic<Vector, (args Vector:$a, Vector:$b), (add $a, $b)>;
//
// The generator goes through `params` and makes one function for each type:
//
//   int8x16_t  vaddq_s8(int8x16_t, int8x16_t);
//   uint16x8_t vaddq_u16(uint16x8_t, uint16x8_t);
//
// The generator looks for classes, defs and fields by name. The ones it reads
// are spelt as clang-tblgen expects, so this file works there too.

#ifndef TDLAB_MVE_TD
#define TDLAB_MVE_TD

//===-- 1. Types ----------------------------------------------------------===//

class Type;

// No result. As the only entry of `params`: no type suffix on the name.
def Void : Type;

// A number. `kind` is "s" (signed), "u" (unsigned) or "f" (floating point).
// C calls it int8_t, float32_t and so on, unless `nameOverride` says otherwise.
class PrimitiveType<string letter, int width, string cName = ""> : Type {
  string kind = letter;
  int size = width;
  string nameOverride = cName;
}

foreach width = [8, 16, 32, 64] in {
  def s#width : PrimitiveType<"s", width>;
  def u#width : PrimitiveType<"u", width>;
}
def f16 : PrimitiveType<"f", 16>;
def f32 : PrimitiveType<"f", 32>;
def sint : PrimitiveType<"s", 32, "int">;
def uint : PrimitiveType<"u", 32, "unsigned">;

// Any other type is a formula, worked out afresh for each entry of `params`.
class ComplexType<dag formula> : Type { dag spec = formula; }

// The operators of those formulas. The classes after them are easier to use.
class ComplexTypeOp;
def CTO_Parameter : ComplexTypeOp;
def CTO_Vec : ComplexTypeOp;
def CTO_Pred : ComplexTypeOp;
def CTO_CopyKind : ComplexTypeOp;
class CTO_Tuple<int count> : ComplexTypeOp { int n = count; }
class CTO_Pointer<bit readOnly> : ComplexTypeOp { bit const = readOnly; }
class CTO_ScaleSize<int times, int over> : ComplexTypeOp {
  int num = times;
  int denom = over;
}

// The entry of `params` that is being generated: s16 in vaddq_s16.
def Scalar : ComplexType<(CTO_Parameter)>;

// From one number type to another. The result must be one of those above, so
// there is no HalfSize of s8.                                 Given s16:
class DoubleSize<Type of> : ComplexType<(CTO_ScaleSize<2, 1> of)>;  // s32
class HalfSize<Type of> : ComplexType<(CTO_ScaleSize<1, 2> of)>;    // s8
class CopyKind<Type sizeOf, Type kindOf>
    : ComplexType<(CTO_CopyKind sizeOf, kindOf)>;
class Unsigned<Type of> : CopyKind<of, u8>;                         // u16
class Signed<Type of> : CopyKind<of, s8>;                           // s16

// A 128-bit register cut into lanes: VecOf<s16> is int16x8_t.
class VecOf<Type lane> : ComplexType<(CTO_Vec lane)>;
// As many lanes as `like` has, however few bits that makes.
class NarrowedVecOf<Type lane, Type like> : ComplexType<(CTO_Vec lane, like)>;
// An on/off switch for each lane of VecOf<lane>. In C, always mve_pred16_t.
class PredOf<Type lane> : ComplexType<(CTO_Pred lane)>;

class Ptr<Type to> : ComplexType<(CTO_Pointer<false> to)>;  // int16_t *
class CPtr<Type to> : ComplexType<(CTO_Pointer<true> to)>;  // const int16_t *

// Short names for the usual cases.                    When Scalar is s16:
def Vector : VecOf<Scalar>;                         // int16x8_t
def Predicate : PredOf<Scalar>;                     // 8 switches
def UScalar : Unsigned<Scalar>;                     // uint16_t
def UVector : VecOf<UScalar>;                       // uint16x8_t
def SScalar : Signed<Scalar>;                       // int16_t
def SVector : VecOf<SScalar>;                       // int16x8_t
def DblVector : VecOf<DoubleSize<Scalar>>;          // int32x4_t
def DblPredicate : PredOf<DoubleSize<Scalar>>;      // 4 switches
def HalfScalar : HalfSize<Scalar>;                  // int8_t
def HalfVector : VecOf<HalfScalar>;                 // int8x16_t
def Scalar32 : CopyKind<u32, Scalar>;               // int32_t
def Scalar64 : CopyKind<u64, Scalar>;               // int64_t

// A struct of 2 or 4 vectors: int16x8x2_t.
class MultiVector<int count> : ComplexType<(CTO_Tuple<count> Vector)>;

// Code generation sees an integer argument of under 32 bits widened to 32,
// and a predicate as a vector of bits. Wrap its type in this to get it as is.
class unpromoted<Type inner> : Type { Type underlying_type = inner; }

// Ready-made values for `params`.
def T {
  list<Type> None = [Void];
  list<Type> Int8 = [s8, u8];
  list<Type> Int16 = [s16, u16];
  list<Type> Int32 = [s32, u32];
  list<Type> Int64 = [s64, u64];
  list<Type> Signed = [s8, s16, s32];
  list<Type> Unsigned = [u8, u16, u32];
  list<Type> Float = [f16, f32];
  list<Type> Int = !listconcat(Signed, Unsigned);
  list<Type> Usual = !listconcat(Int, Float);
  list<Type> All = !listconcat(Usual, Int64);
}

//===-- 2. Immediates -----------------------------------------------------===//
//
// An immediate is encoded in the instruction, so the caller must pass a
// constant, and Clang checks that it fits.

class ImmediateBounds;

// From `first` to `last`, both included.
class IB_ConstRange<int first, int last> : ImmediateBounds {
  int lo = first;
  int hi = last;
}
// One value for each bit of `of`, counting up from `first`.
class IB_EltBit<int first, Type of = Scalar> : ImmediateBounds {
  int base = first;
  Type type = of;
}
// The number of a lane of Vector.
def IB_LaneIndex : ImmediateBounds;
// Any unsigned value as wide as Scalar.
def IB_UEltValue : ImmediateBounds;

// `rule` narrows the range further. Clang knows these:
//   "Power2"             1, 2, 4, 8 ...
//   "Multiple"           a multiple of `ruleArgument`
//   "ShiftedByte"        one byte followed by zero bytes, such as 0xAB00
//   "ShiftedByteOrXXFF"  the same, or one byte followed by 0xFF
// The last two take a width; "!lanesize" stands for that of `cType`.
class Immediate<Type cType, ImmediateBounds range, string rule = "",
                string ruleArgument = ""> : Type {
  Type type = cType;
  ImmediateBounds bounds = range;
  string extra = rule;
  string extraarg = ruleArgument;
}

//                                                            When Scalar is s16:
def imm_0toNm1 : Immediate<sint, IB_EltBit<0>>;                // 0 to 15
def imm_1toN : Immediate<sint, IB_EltBit<1>>;                  // 1 to 16
def imm_1toHalfN : Immediate<sint, IB_EltBit<1, HalfScalar>>;  // 1 to 8
def imm_lane : Immediate<sint, IB_LaneIndex>;                  // 0 to 7
def imm_1to32 : Immediate<sint, IB_ConstRange<1, 32>>;
def imm_1248 : Immediate<sint, IB_ConstRange<1, 8>, "Power2">;

//===-- 3. Code generation ------------------------------------------------===//
//
// A dag such as (add $a, (splat $b)) says how Clang turns a call into LLVM IR.
// An operand is a $name, a nested dag, an integer or a type.

// Whatever can be called in such a dag.
class Builder;

// A call to C++ code in Clang: `prefix`, then the operands, then ")".
// `special_params` lists the operands that are not ordinary IR values.
class IRBuilderParam<int position> { int index = position; }
class IRBuilderAddrParam<int position> : IRBuilderParam<position>;
class IRBuilderIntParam<int position, string cppType>
    : IRBuilderParam<position> {
  string type = cppType;
}
class IRBuilderBase<string opening = "", list<IRBuilderParam> special = []>
    : Builder {
  string prefix = opening;
  list<IRBuilderParam> special_params = special;
}

// A method of llvm::IRBuilder, a free function, or a function that is given
// the builder.
class IRBuilder<string method, list<IRBuilderParam> special = []>
    : IRBuilderBase<"Builder." # method # "(", special>;
class IRFunction<string function> : IRBuilderBase<function # "(">;
class CGHelperFn<string function, list<IRBuilderParam> special = []>
    : IRBuilderBase<function # "(Builder, ", special>;

// For integer lanes.
def add : IRBuilder<"CreateAdd">;
def sub : IRBuilder<"CreateSub">;
def mul : IRBuilder<"CreateMul">;
def and : IRBuilder<"CreateAnd">;
def or : IRBuilder<"CreateOr">;
def xor : IRBuilder<"CreateXor">;
def not : IRBuilder<"CreateNot">;
def shl : IRBuilder<"CreateShl">;
def lshr : IRBuilder<"CreateLShr">;
foreach test = ["EQ", "NE", "SGT", "SGE", "SLT", "SLE",
                "UGT", "UGE", "ULT", "ULE"] in
  def icmp_#!tolower(test) : IRBuilder<"CreateICmp" # test>;

// For floating-point lanes.
def fadd : IRBuilder<"CreateFAdd">;
def fsub : IRBuilder<"CreateFSub">;
def fmul : IRBuilder<"CreateFMul">;
def fneg : IRBuilder<"CreateFNeg">;
foreach test = ["EQ", "GT", "GE", "LT", "LE"] in
  def fcmp_#!tolower(test) : IRBuilder<"CreateFCmpO" # test>;

// Conversions: (bitcast $a, UVector). A type by itself also converts an
// integer or a pointer: (u64 $a).
def bitcast : IRBuilder<"CreateBitCast">;
def trunc : IRBuilder<"CreateTrunc">;
def sitofp : IRBuilder<"CreateSIToFP">;
def uitofp : IRBuilder<"CreateUIToFP">;
def fptosi : IRBuilder<"CreateFPToSI">;
def fptoui : IRBuilder<"CreateFPToUI">;

// (extend $a, DblVector, isUnsigned) widens each lane.
def extend : CGHelperFn<"SignOrZeroExtend", [IRBuilderIntParam<2, "bool">]>;
// (immshr $a, count, isUnsigned) shifts right, even by a whole lane's width.
def immshr : CGHelperFn<"MVEImmediateShr", [IRBuilderIntParam<1, "unsigned">,
                                            IRBuilderIntParam<2, "bool">]>;
// (splat $x) copies a number into every lane.
def splat : CGHelperFn<"ARMMVEVectorSplat">;
// (unzip $a, 0) keeps the even lanes, and (unzip $a, 1) the odd ones.
def unzip : CGHelperFn<"VectorUnzip", [IRBuilderIntParam<1, "bool">]>;
// (select $predicate, $ifOn, $ifOff) chooses lane by lane.
def select : IRBuilder<"CreateSelect">;
// (xelt_var $a, $lane) reads a lane; (ielt_var $a, $x, $lane) replaces one.
def xelt_var : IRBuilder<"CreateExtractElement">;
def ielt_var : IRBuilder<"CreateInsertElement">;
// (xval $pair, 1) picks one result of a call that has several.
def xval : IRBuilder<"CreateExtractValue", [IRBuilderIntParam<1, "unsigned">]>;
// (undef Vector) is any value of a type, and (zeroinit Vector) its zero.
def undef : IRFunction<"UndefValue::get">;
def zeroinit : IRFunction<"llvm::Constant::getNullValue">;
// (id $a) is $a, for places that need a dag.
def id : IRFunction<"">;

// Memory: (load (address (CPtr<Vector> $p), 4)) reads a vector whose address
// is a multiple of 4, and (store $a, (address ...)) writes one.
def address;
def load : IRBuilder<"CreateLoad", [IRBuilderAddrParam<0>]>;
def store : IRBuilder<"CreateStore", [IRBuilderAddrParam<1>]>;

// A call to an intrinsic of LLVM IR, for what plain IR cannot say. `types`
// fills in the types that it is overloaded on. `byKind` adds _s, _u or _f to
// its name, according to Scalar.
class IRIntBase<string name, list<Type> types = [], bit byKind = false>
    : Builder {
  string intname = name;
  list<Type> params = types;
  bit appendKind = byKind;
}
// IRInt<"vabd"> is @llvm.arm.mve.vabd.
class IRInt<string name, list<Type> types = [], bit byKind = false>
    : IRIntBase<"arm_mve_" # name, types, byKind>;

// Calls `usual`, or `strict` where floating-point exceptions must be kept.
class strictFPAlt<Builder usual, Builder strict> : Builder {
  Builder standard = usual;
  Builder strictfp = strict;
}

// (seq (mul $a, $b):$product, (add $product, $c)) does its steps in order and
// gives the last one's value. Later steps can use an earlier step's name.
def seq;
// (unsignedflag Scalar) is 1 for an unsigned type, and otherwise 0.
def unsignedflag;
// (bitsize Scalar) is the type's width.
def bitsize;

// In place of the whole dag: leaves the work to hand-written C++ in Clang,
// after setting a variable for each operand, as in (CustomCodegen<"X"> 2:$N).
class CustomCodegen<string name> { string type = name; }

//===-- 4. Names ----------------------------------------------------------===//
//
// Most intrinsics have a second, polymorphic name, which C resolves from the
// argument types. It is the full name less its last `suffixes` parts, and less
// the part `also`.

class PolymorphicNameType<int suffixes, string also = ""> {
  int NumTypeSuffixesToDiscard = suffixes;
  string ExtraSuffixToDiscard = also;
}

def PNT_None : PolymorphicNameType<0>;        // the full name only
def PNT_Type : PolymorphicNameType<1>;        // vaddq_s8      -> vaddq
def PNT_NType : PolymorphicNameType<1, "n">;  // vaddq_n_s8    -> vaddq
def PNT_2Type : PolymorphicNameType<2>;       // vcvtq_f16_s16 -> vcvtq
def PNT_N : PolymorphicNameType<0, "n">;      // vidupq_n_u8   -> vidupq_u8

// A family is named after its record, unless it also derives from this. That
// lets two records with different code contribute to one family.
class NameOverride<string name> { string basename = name; }

//===-- 5. Intrinsics -----------------------------------------------------===//

// Heads the list of arguments: (args Vector:$a, imm_1toN:$count).
def args;

class Intrinsic<Type result, dag arguments, dag body> {
  Type ret = result;
  dag args = arguments;
  dag codegen = body;

  // The types to generate it for. Always set this, with `let`.
  list<Type> params;

  // How the polymorphic name is made, and whether it is the only name.
  PolymorphicNameType pnt = PNT_Type;
  bit polymorphicOnly = false;
  // Replaces the letter of the suffix: "p" turns _u8 into _p8.
  string overrideKindLetter = "";

  // The arguments only select an overload, and are never computed.
  bit nonEvaluating = false;
  // "mve" or "cde": the X of __builtin_arm_X_name.
  string builtinExtension = "mve";
  // Declares a builtin that another file defines.
  bit headerOnly = false;
}

// The two predicated forms of an operation. `body` takes the lanes that are
// switched off from $inactive. In NAME_m ("merge") the caller passes that
// vector first; in NAME_x ("don't care") those lanes may hold anything.
multiclass IntrinsicMX<Type result, dag arguments, dag body, bit withX = true,
                       string suffix = "", PolymorphicNameType nameM = PNT_Type,
                       PolymorphicNameType nameX = PNT_Type> {
  defvar merging = !con((args result:$inactive), arguments);
  defvar anyLanes = (seq (undef result):$inactive, body);

  let pnt = nameM in
  def _m#suffix : Intrinsic<result, merging, body>;

  if withX then
    let pnt = nameX in
    def _x#suffix : Intrinsic<result, arguments, anyLanes>;
}

// For arm_cde.h only: #define __arm_NAME(parameters) expansion
class FunctionMacro<list<string> parameters, string expansion> {
  list<string> params = parameters;
  string definition = expansion;
}

#endif // TDLAB_MVE_TD
