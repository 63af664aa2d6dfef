// Which intrinsics share their code, and which of its constants become variables.
// Snapshots: mve-builtin-codegen
include "tdlab/mve.td"

defvar two = (args Vector:$a, Vector:$b);

// These differ in wiring only. They cannot share code, yet each makes the other's name a variable.
let params = [s8] in {
  def forwards : Intrinsic<Vector, two, (seq (not $a):$x, (not $b):$y, (IRInt<"first"> $x, $y))>;
  def backwards : Intrinsic<Vector, two, (seq (not $a):$x, (not $b):$y, (IRInt<"second"> $y, $x))>;
}

// Two holes that always agree need one variable; a third that never varies needs none.
let params = [s8, s16] in
def twins : Intrinsic<Vector, two, (IRInt<"twins", [Vector, UVector, u32]> $a, $b)>;

// The same text with variables of other types is another group.
foreach n = [1, 2] in let params = [u8] in {
  def signed#n : Intrinsic<Vector, two, (shl $a, (s32 n))>;
  def unsigned#n : Intrinsic<Vector, two, (shl $a, (u32 n))>;
}
