// Mistakes to fix
// Slips that clang-tblgen reports obscurely, or not at all.

include "tdlab/mve.td"

defvar two = (args Vector:$a, Vector:$b);

// Which types is it for?
def vandq : Intrinsic<Vector, two, (and $a, $b)>;

let params = T.Int in {
  def vorrq : Intrinsic<Vector, (args Vector:$left, Vector:$right),
                        (or $left, $rihgt)>;

  // Fine for 16 and 32 bits.
  def vnarrowq : Intrinsic<HalfVector, (args Vector:$a),
                           (bitcast $a, HalfVector)>;

  def vmulq : Intrinsic<Vector, two, (mul $a)>;
}

// T.Usual has floats in it.
let params = T.Usual in
def vaddq : Intrinsic<Vector, two, (add $a, $b)>;

// Both of these make vsubq_s32.
let params = T.Signed in
def vsubq : Intrinsic<Vector, two, (sub $a, $b)>;
let params = T.Int32 in
def vsubq_words : Intrinsic<Vector, two, (sub $a, $b)>, NameOverride<"vsubq">;

// Nothing in the call vzeroq() says which type is wanted.
let params = T.Int8 in
def vzeroq : Intrinsic<Vector, (args), (zeroinit Vector)>;

// clang-tblgen accepts the rest, and only a rebuilt Clang would object.
// The LLVM IR of each appears once it is mended.
let params = T.Int in {
  // $b is one number, and $a has many lanes.
  def vaddq_n : Intrinsic<Vector, (args Vector:$a, unpromoted<Scalar>:$b),
                          (add $a, $b)>;

  // A comparison gives a bit for each lane, but C expects an mve_pred16_t.
  def vcmpeqq : Intrinsic<Predicate, two, (icmp_eq $a, $b)>;

  // These three are held against LLVM's own Intrinsics.td.
  def vabdq : Intrinsic<Vector, two,
      (IRInt<"vadb", [Vector]> $a, $b, (unsignedflag Scalar))>;

  // Is it signed? IR types do not say, so an operand must.
  def vhaddq : Intrinsic<Vector, two, (IRInt<"vhadd", [Vector]> $a, $b)>;

  // The predicate's type is part of the intrinsic's name too.
  defm vmulq : IntrinsicMX<Vector, !con(two, (args Predicate:$p)),
      (IRInt<"mul_predicated", [Vector]> $a, $b, $p, $inactive)>;
}
