// What Clang's generator passes in silence. Nothing here is an error, and the `fine_` records are right.
include "tdlab/mve.td"

class Does<dag body> : Intrinsic<Vector, (args Vector:$a, Vector:$b, Scalar:$x), body>;

let params = [u16, f16] in {
  def integer_add : Does<(add $a, $b)>;
  def float_add : Does<(fadd $a, (splat $x))>;
  def after_cast : Does<(fneg (bitcast $a, UVector))>;
  def fine_cast : Does<(bitcast (xor (bitcast $a, UVector), (bitcast $b, UVector)), Vector)>;
  def fine_opaque : Does<(fneg (CGHelperFn<"Mystery"> $a))>;
  def too_few : Does<(select $a, $b)>;
  def too_many : Does<(id $a, $b)>;
  def fine_unknown : Does<(IRBuilder<"CreateMystery"> $a)>;
  def variable_count : Does<(unzip $a, $x)>;
}

let params = [s8, s8] in def repeated : Does<(id $a)>;

// To C, `int` is `int32_t`.
let params = [s32], pnt = PNT_NType in def same_n : Intrinsic<s32, (args sint:$a), (id $a)>;
let params = [s32] in def same : Intrinsic<s32, (args Scalar:$a), (id $a)>;
let params = [s8, u8] in def by_result : Intrinsic<Vector, (args u32:$a), (splat (Scalar $a))>;
