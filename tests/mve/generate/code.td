// Every kind of node in a codegen dag.
// Snapshots: mve-builtin-codegen
include "tdlab/mve.td"

defvar one = (args Vector:$a);
defvar two = (args Vector:$a, Vector:$b);

let params = [s8, u32] in {
  def facts : Intrinsic<Vector, one, (IRInt<"facts"> $a, (unsignedflag Scalar), (bitsize Scalar))>;
  def literals : Intrinsic<Vector, one, (IRInt<"literals"> -1, true, (Scalar 300), (sint (u64 0x123456789)))>;
  def casts : Intrinsic<u64, (args Scalar:$x), (u64 (Scalar $x))>;
  def integers : Intrinsic<Vector, (args Vector:$a, imm_1toN:$n), (immshr $a, $n, (unsignedflag Scalar))>;
  def memory : Intrinsic<Void, (args Ptr<Scalar>:$to, CPtr<Scalar>:$from),
      (seq (load (address (CPtr<Vector> $from), 1)):$v,
           (store $v, (address (Ptr<Vector> $to), 4)),
           (store (zeroinit Vector), $to))>;
  // An inner `seq` runs after the outer one's earlier steps, and its names end with it.
  def nested : Intrinsic<Vector, two,
      (seq (not $b):$b, (seq (mul $b, $b):$a, (IRInt<"effect">), (sub $a, $b)):$c, (add $a, $c))>;
  def custom : Intrinsic<Void, one, (CustomCodegen<"Mine"> "Intrinsic::x":$Z, 1:$A, -2:$A)>;
  def nothing : Intrinsic<Void, one, (seq)>;
}

let params = T.Float in {
  def strict : Intrinsic<Vector, two, (fneg (strictFPAlt<fadd, IRInt<"vadd", [Vector], true>> $a, $b))>;
  def strict_both : Intrinsic<Vector, two, (strictFPAlt<IRIntBase<"minnum", [Vector]>, fsub> $a, $b)>;
}
