// Full and polymorphic names, and the flags that decide where a name appears.
// Snapshots: mve-builtin-def mve-builtin-aliases cde-header cde-builtin-def cde-builtin-sema
include "tdlab/mve.td"

class Unary : Intrinsic<Vector, (args Vector:$a), (id $a)>;

let params = [u8, f16] in {
  let pnt = PNT_None in def alone : Unary;
  let pnt = PNT_NType in def op_n_m_n : Unary;
  let pnt = PNT_N in def op_n : Unary;
  let pnt = PNT_2Type in def convert_f16 : Unary;
  let polymorphicOnly = true, nonEvaluating = true in def shapeless : Unary;
  let headerOnly = true in def elsewhere : Unary;
  defm masked : IntrinsicMX<Vector, (args Predicate:$p, Vector), (select $p, $inactive, $inactive)>;
}

let params = [u8], overrideKindLetter = "p" in def poly : Unary;
let params = [s8] in def escaped : Unary, NameOverride<"odd\"\\'é">;
let params = []<Type>, pnt = ? in def never : Unary;

let params = T.None, pnt = PNT_None, builtinExtension = "cde" in
def coprocess : Intrinsic<u32, (args imm_1to32:$n), (IRIntBase<"arm_cde_cx1"> $n)>;
def twice : FunctionMacro<["x", "y"], "__arm_coprocess((x) + (y))">;
def bare : FunctionMacro<[], "0">;

// Record names are compared by the value of their digits, so the second of these is kept.
let params = [s32] in {
  def clash9 : Unary, NameOverride<"clash">;
  def clash10 : Intrinsic<UVector, (args Vector:$a), (not $a)>, NameOverride<"clash">;
}
