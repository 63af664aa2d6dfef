// Mistakes to fix
// Seven slips that clang-tblgen reports obscurely, or not at all.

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
