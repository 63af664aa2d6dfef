// Each of Clang's builder functions, and the constants that fold.
include "tdlab/mve.td"

class Does<dag body, Type result = Vector>
    : Intrinsic<result, (args Vector:$a, Vector:$b, unpromoted<Scalar>:$x, imm_1toN:$n), body>;
def zip : CGHelperFn<"VectorZip">;
def reverse : CGHelperFn<"ARMMVEVectorElementReverse", [IRBuilderIntParam<1, "unsigned">]>;
def least : CGHelperFn<"ARMMVEConstantSplat<1,0>">;

let params = [s32] in {
  def arithmetic : Does<(sub (not $a), (mul $b, (splat $x)))>;
  def folded : Does<(and $a, (not (splat (shl (Scalar $n), 4))))>;
  def shifted : Does<(or (immshr $a, 32, 0), (xor (immshr $b, 32, 1), (immshr $b, $n, 1)))>;
  def chosen : Does<(select (icmp_eq $a, (least Vector)), (zeroinit Vector), (undef Vector))>;
  def lanes : Does<(ielt_var $a, (xelt_var $b, 3), $n)>;
  def widened : Does<(extend (unzip (reverse $a, 64), 1), DblVector, 0), DblVector>;
  def narrowed : Does<(trunc (zip $a, $b), HalfVector), HalfVector>;
  def memory : Intrinsic<Void, (args Ptr<Scalar>:$to, CPtr<Vector>:$from),
      (seq (load $from):$v, (store $v, (address (Ptr<Vector> $to), 4)), (store (s32 7), $to))>;
  // Names that IR or FileCheck would confuse.
  def names : Intrinsic<s64, (args s8:$entry, u16:$x, u16:$X, u32:$tmp0), (s64 (add (add $entry, $tmp0), (add $x, $X)))>;

  def handwritten : Does<(CustomCodegen<"Mine">)>;
  def foreign : Does<(CGHelperFn<"Mystery"> $a)>;
  def unfolded : Does<(add (undef Vector), (zeroinit Vector))>;
  def mistaken : Does<(add $a, $x)>;
  def paired : Intrinsic<Vector, (args Vector:$a, MultiVector<2>), (id $a)>;
}
let params = [f16] in def floats : Does<(fptosi (fneg (fadd $a, (zeroinit Vector))), SVector), SVector>;
