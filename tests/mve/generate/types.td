// Every type operator, as an argument, as a result and in code generation.
// Snapshots: mve-header mve-builtin-codegen
include "tdlab/mve.td"

def Nested : ComplexType<(CTO_Vec (CTO_CopyKind (CTO_ScaleSize<4, 2> (CTO_Parameter)), u8))>;

let params = [s16, u32] in {
  def scale : Intrinsic<DblVector, (args HalfVector:$half, Scalar64:$wide, Nested:$nested),
                        (IRInt<"scale", [DblVector, HalfScalar, Nested]> $half, $wide, $nested)>;
  def narrowed : Intrinsic<Vector, (args Vector:$a),
                           (extend (trunc $a, NarrowedVecOf<u8, Vector>), Vector, 1)>;
}

let params = [u8, f32] in {
  def kinds : Intrinsic<SVector, (args UScalar:$u, unpromoted<SScalar>:$s, Scalar:$own, sint:$int, uint),
                        (IRInt<"kinds", [UVector], true> $u, $s, $own, $int)>;
  def switches : Intrinsic<Predicate, (args Predicate:$p, unpromoted<DblPredicate>:$q, Vector),
                           (IRInt<"switches", [Predicate]> $p, $q)> {
    let params = [u8];
  }
  def pointers : Intrinsic<Ptr<Scalar>, (args CPtr<Vector>:$v, Ptr<Void>:$any, Ptr<CPtr<sint>>:$deep),
                           (IRInt<"pointers", [CPtr<Scalar>]> $v, $any, $deep)>;
  def tuples : Intrinsic<MultiVector<4>, (args MultiVector<2>), (CustomCodegen<"Tuples">)>;
}

// These are found by the intrinsics above: `a_long` comes before `s64` and so wins.
def a_long : PrimitiveType<"s", 64, "long long">;
def f64 : PrimitiveType<"f", 64>;
let params = [f32] in
def widen : Intrinsic<DoubleSize<Scalar>, (args Scalar:$x), (IRIntBase<"widen", [DoubleSize<Scalar>]> $x)>;

// `Scalar` keeps the C name of its parameter type.
class Identity : Intrinsic<Scalar, (args Scalar:$x), (id $x)>;
let params = [s32] in def regular : Identity;
let params = [sint] in def renamed : Identity;
