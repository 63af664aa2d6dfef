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
// Each part below answers one question about that record:
//
//   1. What does it hold, and what are its functions called?   Intrinsic
//   2. For which types is it made?                             [s8, u16]
//   3. What does it take and return?                           Vector
//   4. Must an argument be a constant?
//   5. What does a call do?                                    (add $a, $b)
//   6. Can it work on some lanes only?
//
// The generator looks for classes, defs and fields by name. The ones it reads
// are spelt as clang-tblgen expects, so this file works there too.

#ifndef TDLAB_MVE_TD
#define TDLAB_MVE_TD

//===-- 1. The record and its names ---------------------------------------===//

// Anything that a result or an argument can be. Parts 2 to 4 fill this in.
class Type;

// Most intrinsics have a second, polymorphic name, which C resolves from the
// argument types. It is the full name less its last `suffixes` parts, and less
// the part `also`.
class PolymorphicNameType<int suffixes, string also = ""> {
  int NumTypeSuffixesToDiscard = suffixes;
  string ExtraSuffixToDiscard = also;
}

// The full name only.
def PNT_None : PolymorphicNameType<suffixes = 0>;
// vaddq_s8 is also vaddq.
def PNT_Type : PolymorphicNameType<suffixes = 1>;
// vcvtq_f16_s16 is also vcvtq.
def PNT_2Type : PolymorphicNameType<suffixes = 2>;
// vidupq_n_u8 is also vidupq_u8.
def PNT_N : PolymorphicNameType<suffixes = 0, also = "n">;
// vaddq_n_s8 is also vaddq.
def PNT_NType : PolymorphicNameType<suffixes = 1, also = "n">;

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

// A family is named after its record, unless it also derives from this. That
// lets two records with different code contribute to one family.
class NameOverride<string name> { string basename = name; }

//===-- 2. The types for `params` -----------------------------------------===//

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

// Ready-made values for `params`, as in `let params = T.Int in`.
def T {
  // MVE has arithmetic for lanes of up to 32 bits. Wider ones it mostly moves.
  defvar computed = [s8, s16, s32, u8, u16, u32, f16, f32];
  defvar moved = [s64, u64];
  list<Type> Usual = computed;
  list<Type> All = computed # moved;

  // By kind: T.Signed is [s8, s16, s32].
  list<Type> Signed = !filter(lane, computed, !eq(lane.kind, "s"));
  list<Type> Unsigned = !filter(lane, computed, !eq(lane.kind, "u"));
  list<Type> Float = !filter(lane, computed, !eq(lane.kind, "f"));
  list<Type> Int = !listconcat(Signed, Unsigned);

  // By width: T.Int16 is [s16, u16].
  defvar integers = !filter(lane, computed # moved, !ne(lane.kind, "f"));
  list<Type> Int8 = !filter(lane, integers, !eq(lane.size, 8));
  list<Type> Int16 = !filter(lane, integers, !eq(lane.size, 16));
  list<Type> Int32 = !filter(lane, integers, !eq(lane.size, 32));
  list<Type> Int64 = !filter(lane, integers, !eq(lane.size, 64));

  // For a single function, with no suffix.
  list<Type> None = [Void];
}

//===-- 3. Types that follow `params` -------------------------------------===//
//
// `Vector` is int8x16_t in vaddq_s8 and uint16x8_t in vaddq_u16. Such a type
// is a formula, which the generator works out afresh for each function.

class ComplexType<dag formula> : Type { dag spec = formula; }

// The operators of those formulas. The classes after them are easier to use.
class ComplexTypeOp;
foreach operator = ["Parameter", "Vec", "Pred", "CopyKind"] in
  def CTO_#operator : ComplexTypeOp;
class CTO_Tuple<int count> : ComplexTypeOp { int n = count; }
class CTO_Pointer<bit readOnly> : ComplexTypeOp { bit const = readOnly; }
class CTO_ScaleSize<int times, int over> : ComplexTypeOp {
  int num = times;
  int denom = over;
}

// From one number type to another. The result must be one of part 2, so there
// is no HalfSize of s8.                                       Given s16:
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

// The entry of `params` that is being generated: s16 in vaddq_s16.
def Scalar : ComplexType<formula = (CTO_Parameter)>;
// A register full of those: int16x8_t in vaddq_s16.
def Vector : VecOf<lane = Scalar>;
// A switch for each lane of Vector: eight in vaddq_s16.
def Predicate : PredOf<lane = Scalar>;

// Made unsigned: uint16_t and uint16x8_t in a function for s16.
def UScalar : Unsigned<of = Scalar>;
def UVector : VecOf<lane = UScalar>;

// Made signed: int16_t and int16x8_t in a function for u16.
def SScalar : Signed<of = Scalar>;
def SVector : VecOf<lane = SScalar>;

// For narrowing, twice as many lanes: int8_t and int8x16_t for s16.
def HalfScalar : HalfSize<of = Scalar>;
def HalfVector : VecOf<lane = HalfScalar>;

// For widening, half as many lanes: int32x4_t and four switches for s16.
def DblVector : VecOf<lane = DoubleSize<Scalar>>;
def DblPredicate : PredOf<lane = DoubleSize<Scalar>>;

// For a sum across lanes, a fixed width: int32_t and int64_t for s16.
def Scalar32 : CopyKind<sizeOf = u32, kindOf = Scalar>;
def Scalar64 : CopyKind<sizeOf = u64, kindOf = Scalar>;

// A struct of 2 or 4 vectors: int16x8x2_t.
class MultiVector<int count> : ComplexType<(CTO_Tuple<count> Vector)>;

// Code generation sees an integer argument of under 32 bits widened to 32,
// and a predicate as a vector of bits. Wrap its type in this to get it as is.
class unpromoted<Type inner> : Type { Type underlying_type = inner; }

//===-- 4. Constant arguments ---------------------------------------------===//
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

// How far to shift left: 0 to 15 for s16.
def imm_0toNm1 : Immediate<sint, range = IB_EltBit<0>>;
// How far to shift right: 1 to 16 for s16.
def imm_1toN : Immediate<sint, range = IB_EltBit<1>>;
// How far to shift right while narrowing: 1 to 8 for s16.
def imm_1toHalfN : Immediate<sint, range = IB_EltBit<1, HalfScalar>>;
// Which lane to read or write: 0 to 7 for s16.
def imm_lane : Immediate<sint, range = IB_LaneIndex>;
// These two are the same for every type.
def imm_1to32 : Immediate<sint, range = IB_ConstRange<1, 32>>;
def imm_1248 : Immediate<sint, range = IB_ConstRange<1, 8>, rule = "Power2">;

//===-- 5. What a call does -----------------------------------------------===//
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

// Most operators follow one rule: (fadd $a, $b) calls Builder.CreateFAdd, and
// is named after that method, in lower case.
foreach operation = [
    // For integer lanes: (add $a, $b), (not $a).
    "Add", "Sub", "Mul", "And", "Or", "Xor", "Not", "Shl", "LShr",
    // For floating-point lanes: (fadd $a, $b), (fneg $a).
    "FAdd", "FSub", "FMul", "FNeg",
    // Conversions: (bitcast $a, UVector). A type by itself also converts an
    // integer or a pointer: (u64 $a).
    "BitCast", "Trunc", "SIToFP", "UIToFP", "FPToSI", "FPToUI",
    // (select $predicate, $ifOn, $ifOff) chooses lane by lane.
    "Select"] in
  def !tolower(operation) : IRBuilder<"Create" # operation>;

// Comparisons give a predicate: (icmp_sgt $a, $b), (fcmp_gt $a, $b).
foreach test = ["EQ", "NE", "SGT", "SGE", "SLT", "SLE",
                "UGT", "UGE", "ULT", "ULE"] in
  def icmp_#!tolower(test) : IRBuilder<"CreateICmp" # test>;
foreach test = ["EQ", "GT", "GE", "LT", "LE"] in
  def fcmp_#!tolower(test) : IRBuilder<"CreateFCmpO" # test>;

// (extend $a, DblVector, isUnsigned) widens each lane.
def extend : CGHelperFn<"SignOrZeroExtend", [IRBuilderIntParam<2, "bool">]>;
// (immshr $a, count, isUnsigned) shifts right, even by a whole lane's width.
def immshr : CGHelperFn<"MVEImmediateShr", [IRBuilderIntParam<1, "unsigned">,
                                            IRBuilderIntParam<2, "bool">]>;
// (splat $x) copies a number into every lane.
def splat : CGHelperFn<function = "ARMMVEVectorSplat">;
// (unzip $a, 0) keeps the even lanes, and (unzip $a, 1) the odd ones.
def unzip : CGHelperFn<"VectorUnzip", [IRBuilderIntParam<1, "bool">]>;
// (xelt_var $a, $lane) reads a lane.
def xelt_var : IRBuilder<method = "CreateExtractElement">;
// (ielt_var $a, $x, $lane) replaces a lane.
def ielt_var : IRBuilder<method = "CreateInsertElement">;
// (xval $pair, 1) picks one result of a call that has several.
def xval : IRBuilder<"CreateExtractValue", [IRBuilderIntParam<1, "unsigned">]>;
// (undef Vector) is any value of a type.
def undef : IRFunction<function = "UndefValue::get">;
// (zeroinit Vector) is the zero of a type.
def zeroinit : IRFunction<function = "llvm::Constant::getNullValue">;
// (id $a) is $a, for places that need a dag.
def id : IRFunction<function = "">;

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

// In place of a builtin, for arm_cde.h only:
// #define __arm_NAME(parameters) expansion
class FunctionMacro<list<string> parameters, string expansion> {
  list<string> params = parameters;
  string definition = expansion;
}

//===-- 6. Working on some lanes only -------------------------------------===//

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

#endif // TDLAB_MVE_TD
