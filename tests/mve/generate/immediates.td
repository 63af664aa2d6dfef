// Every bound and rule, and ranges that need no check because they fill their type.
// Snapshots: mve-builtin-sema
include "tdlab/mve.td"

class Takes<dag arguments> : Intrinsic<Vector, !con((args Vector:$a), arguments), (id $a)>;

let params = [s8, u64] in {
  def bits_of : Takes<(args imm_0toNm1, imm_1toN)>;
  def lane : Takes<(args imm_lane)>;
  def any_value : Takes<(args Immediate<Scalar, IB_UEltValue>)>;
  def pattern : Takes<(args Immediate<u32, IB_UEltValue, "ShiftedByte", "!lanesize">)>;
}

let params = [u16] in {
  def half : Takes<(args imm_1toHalfN)>;
  def step : Takes<(args imm_1248)>;
  def offset : Takes<(args Immediate<sint, IB_ConstRange<-508, 508>, "Multiple", "4">)>;
  def inverted : Takes<(args Immediate<Scalar, IB_UEltValue, "ShiftedByteOrXXFF", "!lanesize">)>;
  def invented : Takes<(args Immediate<u8, IB_ConstRange<0, 254>, "Odd">)>;
  def whole : Takes<(args Immediate<s8, IB_ConstRange<-128, 127>>)>;
  def backwards : Takes<(args Immediate<sint, IB_ConstRange<5, 1>>)>;
  def lowest : Takes<(args Immediate<s64, IB_ConstRange<0x8000000000000000, -2>>)>;
}

def unset_rule : Immediate<sint, IB_ConstRange<1, 2>> { let extra = ?; let extraarg = ?; }
let params = [f16] in
def no_rule : Takes<(args unset_rule)>;
