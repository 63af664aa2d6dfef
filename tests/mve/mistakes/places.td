// A mistake is underlined where it was typed, however far that is from the record.
include "tdlab/mve.td"

let params = T.Int8 in {
  // Not in this comment's $valeu, nor where a name is given.
  def direct : Intrinsic<Vector, (args Vector:$value), /* $valeu */ (not $valeu)>;
  defm library : IntrinsicMX<Vector, (args Vector:$a), (add $a, $inactiv), false>;

  defvar body = (not $source1);
  def through_variable : Intrinsic<Vector, (args Vector:$source), body>;

  def out_of_scope : Intrinsic<Vector, (args), (not (seq (seq (undef Vector):$inner, (not $inner)), (id $inner)))>;
  def in_bounds : Intrinsic<Vector, (args Vector:$a, imm_1toHalfN:$n), (id $a)>;
}

defm unset : IntrinsicMX<Vector, (args), (id $inactive), false>;
