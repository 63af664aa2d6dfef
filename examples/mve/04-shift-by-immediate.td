// Shift by an immediate
// An argument that must be a constant, with a range that follows the lane width.

include "tdlab/mve.td"

let params = T.Int in {
  // A left shift counts from 0 to one less than the lane's width...
  def vshlq_n : Intrinsic<Vector, (args Vector:$a, imm_0toNm1:$count),
                          (shl $a, (splat (Scalar $count)))>;

  // ...and a right shift from 1 to the full width.
  let pnt = PNT_NType in
  def vshrq_n : Intrinsic<Vector, (args Vector:$a, imm_1toN:$count),
                          (immshr $a, $count, (unsignedflag Scalar))>;
}

// A rule can thin out the range. vidupq counts up from $start across the
// lanes, and its step is 1, 2, 4 or 8. Try 3 in the box beside $step.
let params = T.Unsigned, pnt = PNT_N in
def vidupq_n : Intrinsic<Vector, (args u32:$start, imm_1248:$step),
                         (xval (IRInt<"vidup", [Vector]> $start, $step), 0)>;
