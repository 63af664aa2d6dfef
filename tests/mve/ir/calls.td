// Calls of LLVM's intrinsics, which are those of `tests/mve/include`.
include "tdlab/mve.td"

let params = [s16] in {
  def plain : Intrinsic<Vector, (args Vector:$a), (IRInt<"vabd", [Vector]> $a, $a, (unsignedflag Scalar))>;
  defm merging : IntrinsicMX<Vector, (args Vector:$a, Predicate:$p),
      (IRInt<"add_predicated", [Vector, Predicate]> $a, $a, $p, $inactive)>;
  def several : Intrinsic<Vector, (args u32:$start, imm_1248:$step),
      (xval (IRInt<"vidup", [Vector]> $start, $step), 0)>;
  def by_kind : Intrinsic<Scalar, (args Vector:$a), (IRInt<"sum", [Vector], true> $a)>;
  def grown : Intrinsic<HalfVector, (args Vector:$a),
      (bitcast (trunc (IRInt<"grow", [Vector]> $a), Vector), HalfVector)>;
  def renamed : Intrinsic<Predicate, (args u32:$count),
      (u16 (IRInt<"pred_v2i", [PredOf<u32>]> (IRInt<"tail"> $count)))>;
  def masked : Intrinsic<Vector, (args CPtr<Scalar>:$from, Predicate:$p),
      (IRIntBase<"masked_load", [Vector, CPtr<Vector>]> $from, $p, (zeroinit Vector))>;
  def opaque : Intrinsic<Vector, (args Vector:$a), (IRInt<"noted", [Vector]> $a)>;
}
