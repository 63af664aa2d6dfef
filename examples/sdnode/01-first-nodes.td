// Describe SelectionDAG nodes
// A profile counts a node's results and operands and constrains their
// types; properties add the chain and glue. Change a number and watch the
// box change.

include "tdlab/sdnode.td"

def Toy : Target;

// Constraints number the results first: 0 is the sum, 1 the carry, 2 and 3
// the operands.
def SDT_AddCarry : SDTypeProfile<2, 2, [
  SDTCisInt<0>,
  SDTCisVT<1, i1>,
  SDTCisSameAs<0, 2>,
  SDTCisSameAs<0, 3>,
]>;
// In the box, values marked with the same letter must have one type.
def toy_addc : SDNode<"ToyISD::ADDC", SDT_AddCarry, [SDNPCommutative]>;

// Reads one lane of a vector.
def toy_lane : SDNode<"ToyISD::LANE",
    SDTypeProfile<1, 2, [SDTCisEltOfVec<0, 1>, SDTCisVT<2, i32>]>>;

// A chain keeps a node in order with other side effects.
def toy_load_pair : SDNode<"ToyISD::LOAD_PAIR",
    SDTypeProfile<2, 1, [SDTCisSameAs<0, 1>, SDTCisPtrTy<2>]>,
    [SDNPHasChain, SDNPMayLoad, SDNPMemOperand]>;

// Glue holds a call next to the copies that set up its arguments.
def toy_call : SDNode<"ToyISD::CALL",
    SDTypeProfile<0, 1, [SDTCisPtrTy<0>]>,
    [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue, SDNPVariadic]>;

// A type may depend on the hardware mode.
def Toy64 : HwMode;
def WordVT : ValueTypeByHwMode<[DefaultMode, Toy64], [i32, i64]>;
def toy_cycles : SDNode<"ToyISD::CYCLES",
    SDTypeProfile<1, 0, [SDTCisVT<0, WordVT>]>, [SDNPHasChain]>;
