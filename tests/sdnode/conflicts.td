// Constraints that no types satisfy. Only those that take part are listed.
include "tdlab/sdnode.td"

def Chain : SDTypeProfile<1, 3, [
  SDTCisInt<0>, SDTCisVec<1>, SDTCisSameAs<0, 1>, SDTCisSameAs<1, 2>, SDTCisFP<2>, SDTCisInt<3>,
]>;
def Twice : SDTypeProfile<1, 1, [SDTCisVT<0, i32>, SDTCisVT<0, i64>, SDTCisPtrTy<1>, SDTCisVec<1>]>;
def Cycle : SDTypeProfile<1, 1, [SDTCisOpSmallerThanOp<0, 1>, SDTCisOpSmallerThanOp<1, 0>]>;
def OwnLane : SDTypeProfile<1, 0, [SDTCisEltOfVec<0, 0>]>;
def Lanes : SDTypeProfile<1, 1, [SDTCVecEltisVT<1, f32>, SDTCisEltOfVec<0, 1>, SDTCisInt<0>]>;
// Any two of these three can hold.
def NoRoom : SDTypeProfile<1, 1, [
  SDTCisSameSizeAs<0, 1>, SDTCisSameNumEltsAs<0, 1>, SDTCisOpSmallerThanOp<0, 1>,
]>;

def Wide : HwMode;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def Opposite : ValueTypeByHwMode<[DefaultMode, Wide], [i64, i32]>;
def WideOnly : ValueTypeByHwMode<[Wide], [i64]>;
def NeverBoth : SDTypeProfile<1, 1, [SDTCisVT<0, Word>, SDTCisVT<1, Opposite>, SDTCisSameAs<0, 1>]>;
def NotInItsMode : SDTypeProfile<1, 0, [SDTCisVT<0, WideOnly>, SDTCisFP<0>]>;

// These can hold: in one mode, with a pointer of 32 bits, with a vector of integers.
def InOneMode : SDTypeProfile<1, 0, [SDTCisVT<0, Word>, SDTCisVT<0, i64>]>;
def Pointer : SDTypeProfile<1, 0, [SDTCisPtrTy<0>, SDTCisVT<0, i32>, SDTCisVT<0, iPTR>]>;
def Vector : SDTypeProfile<1, 0, [SDTCisInt<0>, SDTCisVec<0>]>;
