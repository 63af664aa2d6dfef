// Repeated constraints, and which fix each gets.
include "tdlab/sdnode.td"

def Moves : SDTypeProfile<1, 2, [SDTCisVT<0, f64>, SDTCisVT<1, i32>, SDTCisVT<1,i32>]>;
def MovesTheHigher : SDTypeProfile<1, 2, [SDTCisSameAs<1, 0>, SDTCisSameAs<0, 1>]>;
def NoneFree : SDTypeProfile<1, 0, [SDTCisInt<0>, SDTCisInt<0>]>;
def TwoFree : SDTypeProfile<1, 2, [
  SDTCisInt<0>,  // this comment stays, [ or not
  SDTCisInt<0>,
]>;

defvar CodeVT = i32;
defvar FlagsVT = i32;
def Evaluated : SDTypeProfile<0, 2, [SDTCisVT<0, CodeVT>, SDTCisVT<0, FlagsVT>]>;

// No edit is offered where the text does not spell the number, or the list.
defvar first = 0;
def Computed : SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisFP<first>]>;
def Splatted : SDTypeProfile<1, 1, !listsplat(SDTCisVec<0>, 2)>;

// A profile without a name goes by its node's.
def inline : SDNode<"ToyISD::INLINE", SDTypeProfile<1, 1, [SDTCisPtrTy<0>, SDTCisPtrTy<0>]>,
                    [SDNPHasChain, SDNPOutGlue]>;

def ToItself : SDTypeProfile<1, 1, [SDTCisSameAs<1, 1>]>;

// Implied is not repeated, and a relation with a direction is not its own reverse.
def Implied : SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisSameAs<1, 2>, SDTCisSameAs<0, 2>]>;
