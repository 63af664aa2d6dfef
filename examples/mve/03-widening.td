// Widening
// The result's type is derived from the argument's: half as many lanes, twice as wide.

include "tdlab/mve.td"

// A register holds only half of the widened lanes, so each operation comes in
// two: "b" takes the bottom (even) lanes, and "t" the top (odd) ones.
foreach half = ["b", "t"] in {
  defvar top = !if(!eq(half, "t"), 1, 0);

  // DblVector is VecOf<DoubleSize<Scalar>>.
  // Try adding s64 to `params`: no lane is twice as wide as that.
  let params = [s8, u8, s16, u16] in
  def vmovl#half#q : Intrinsic<
      DblVector, (args Vector:$a),
      (extend (unzip $a, top), DblVector, (unsignedflag Scalar))>;

  // A product that cannot overflow.
  let params = T.Int in
  def vmull#half#q_int : Intrinsic<
      DblVector, (args Vector:$a, Vector:$b),
      (IRInt<"vmull", [DblVector, Vector]> $a, $b, (unsignedflag Scalar), top)>;
}
