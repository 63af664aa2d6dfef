// Operands and results of the wrong type for one of Clang's builder functions.
include "tdlab/mve.td"

class Does<dag body, Type result = Vector>
    : Intrinsic<result, (args Vector:$a, Scalar:$wide, unpromoted<Scalar>:$x, imm_1toN:$n,
                              Predicate:$on, DblPredicate:$fewer, Ptr<Scalar>:$p), body>;

let params = [s8, u16] in {
  def no_splat : Does<(add $x, $a)>;
  def widened : Does<(add $a, (splat $wide))>;
  def unconverted : Does<(shl $a, (splat $n))>;
  def splat_twice : Does<(splat $a)>;
  def no_condition : Does<(select $a, $a, $on)>;
  def other_lanes : Does<(select $fewer, $a, $a)>;
  def not_narrower : Does<(trunc $a, DblVector)>;
  def other_size : Does<(bitcast $x, Vector)>;
  def not_a_type : Does<(undef $a)>;
  def vector_cast : Does<(splat (Scalar $a))>;
  def no_address : Does<(load (CPtr<Vector> $p))>;
  def misaligned : Does<(load (address (CPtr<Vector> $p), 3))>;
  def overrun : Does<(store $a, $p), Void>;
  def wide_lane : Does<(ielt_var $a, $wide, 0)>;
  def one_result : Does<(xval $a, 0)>;
  def unpacked : Does<(icmp_eq $a, $a), Predicate>;
  def thrown_away : Does<(not $a), Void>;
  def too_wide : Does<(id $wide), Scalar>;
}

// One slip, in two records.
let params = [s8] in defm shared : IntrinsicMX<Vector, (args u32:$x), (or $inactive, $x)>;
