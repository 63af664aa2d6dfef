// Calls that do not fit LLVM's intrinsics, which are those of `tests/mve/include`. The `fine_` records are right.
include "tdlab/mve.td"

class Does<dag body, Type result = Vector>
    : Intrinsic<result, (args Vector:$a, u32:$x, imm_1toN:$n, Predicate:$on), body>;
class Calls<string name> : Does<(IRInt<name, [Vector]> $a)>;

let params = [s8, s16] in {
  def misspelt : Does<(IRInt<"vcsl", [Vector]> $a)>;
  def passed_on : Calls<"vclss">;
  def unheard_of : Calls<"mystery">;
  def in_custom : Does<(CustomCodegen<"Mine"> "Intrinsic::arm_mve_vclz":$IRIntr)>;
  def no_types : Does<(IRInt<"vcls"> $a)>;
  def scalar_type : Does<(IRInt<"vcls", [Scalar]> $a)>;
  def too_few : Does<(IRInt<"vabd", [Vector]> $a, $a)>;
  def swapped : Does<(IRInt<"add_predicated", [Vector, Predicate]> $a, $a, $a, $on)>;
  def variable : Does<(IRInt<"turn", [Vector]> $a, $x)>;
  def fine_constant : Does<(IRInt<"turn", [Vector]> $a, $n)>;
  def both_results : Does<(IRInt<"vidup", [Vector]> $x, 1)>;
  def third_result : Does<(xval (IRInt<"vidup", [Vector]> $x, 1), 2)>;
  def strict : Does<(strictFPAlt<add, IRInt<"vabd", [Vector]>> $a, $a)>;
  def fine_opaque : Does<(IRInt<"noted", [Vector]> $a)>;
}

// There is a `sum_s`, but no `sum_u`.
let params = [s8, u8] in def by_kind : Does<(IRInt<"sum", [Vector], true> $a), Scalar>;
