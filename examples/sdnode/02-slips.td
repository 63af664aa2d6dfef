// Slips that llvm-tblgen accepts
// Five descriptions that build without an error, and what is wrong with
// each. Hover over a mark in the editor; some come with a fix.

include "tdlab/sdnode.td"

def Toy : Target;

// A line was copied and its number not changed, so the last operand may be
// anything.
def SDT_MulAdd : SDTypeProfile<1, 3, [
  SDTCisFP<0>,
  SDTCisSameAs<0, 1>,
  SDTCisSameAs<0, 2>,
  SDTCisSameAs<0, 2>,
]>;
def toy_fmadd : SDNode<"ToyISD::FMADD", SDT_MulAdd>;

// The chain was counted as value 0.
def toy_branch_if : SDNode<"ToyISD::BRANCH_IF",
    SDTypeProfile<0, 2, [SDTCisVT<1, i1>, SDTCisVT<2, OtherVT>]>,
    [SDNPHasChain]>;

// The result is an integer, the operand a float, and yet they are tied.
def toy_round : SDNode<"ToyISD::ROUND",
    SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisFP<1>, SDTCisSameAs<0, 1>]>>;

// One opcode with two sets of constraints: the generated table gets
// neither.
def toy_swap32 : SDNode<"ToyISD::SWAP",
    SDTypeProfile<1, 1, [SDTCisVT<0, i32>]>>;
def toy_swap64 : SDNode<"ToyISD::SWAP",
    SDTypeProfile<1, 1, [SDTCisVT<0, i64>]>>;

// Glue cannot be both required and optional.
def toy_return : SDNode<"ToyISD::RETURN", SDTNone,
    [SDNPHasChain, SDNPInGlue, SDNPOptInGlue]>;
