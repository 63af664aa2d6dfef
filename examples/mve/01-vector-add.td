// Vector add
// One record becomes a C function for each lane type.

include "tdlab/mve.td"

// The three parts are the result, the arguments, and the LLVM IR to build.
// `Vector` follows the entry of `params`: int8x16_t for s8, uint32x4_t for u32.
let params = T.Int in
def vaddq : Intrinsic<Vector, (args Vector:$a, Vector:$b), (add $a, $b)>;

// Floats need another IR instruction, so they need another record.
// NameOverride puts its functions in the same family.
// Try `add` in place of `fadd`.
let params = T.Float in
def vaddq_float : Intrinsic<Vector, (args Vector:$a, Vector:$b), (fadd $a, $b)>,
                  NameOverride<"vaddq">;

// The _n form adds one number to every lane. PNT_NType drops the _n from the
// polymorphic name, so vaddq(v, 1) and vaddq(v, w) both work.
let params = T.Int, pnt = PNT_NType in
def vaddq_n : Intrinsic<Vector, (args Vector:$a, unpromoted<Scalar>:$b),
                        (add $a, (splat $b))>;
