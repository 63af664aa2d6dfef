// Predicated variants
// A multiclass adds the _m and _x forms, which work on some lanes only.

include "tdlab/mve.td"

// A predicate switches each lane on or off. Plain IR has no such arithmetic,
// so the predicated forms call an intrinsic of the Arm backend.
multiclass Arithmetic<Builder plain, string predicated> {
  defvar operands = (args Vector:$a, Vector:$b);

  def NAME : Intrinsic<Vector, operands, (plain $a, $b)>;

  // Makes NAME_m, whose caller supplies $inactive for the lanes that are off,
  // and NAME_x, which leaves them undefined.
  defm NAME : IntrinsicMX<
      Vector, !con(operands, (args Predicate:$p)),
      (IRInt<predicated, [Vector, Predicate]> $a, $b, $p, $inactive)>;
}

let params = T.Int in {
  defm vaddq : Arithmetic<add, "add_predicated">;
  defm vsubq : Arithmetic<sub, "sub_predicated">;
  defm vmulq : Arithmetic<mul, "mul_predicated">;

  // Comparisons are where predicates come from. The IR gives a bit a lane,
  // which pred_v2i packs into the 16 bits of an mve_pred16_t.
  def vcmpeqq : Intrinsic<
      Predicate, (args Vector:$a, Vector:$b),
      (u16 (IRInt<"pred_v2i", [Predicate]> (icmp_eq $a, $b)))>;
}
