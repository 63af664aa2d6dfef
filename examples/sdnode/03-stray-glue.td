// The glue that was never there
// For years nothing compared a node with its description, so a copied
// property did no harm. Then the target turns on generated descriptions,
// and an assertions build aborts on the first memcpy.

include "tdlab/sdnode.td"

def Toy : Target;

// Destination, source, length, alignment.
def SDT_Copy : SDTypeProfile<0, 4, [
  SDTCisPtrTy<0>, SDTCisPtrTy<1>, SDTCisVT<2, i64>, SDTCisVT<3, i64>,
]>;

// The properties were copied from a node that does take glue.
def toy_copy : SDNode<"ToyISD::COPY", SDT_Copy,
    [SDNPHasChain, SDNPInGlue, SDNPOutGlue, SDNPMayLoad, SDNPMayStore]>;

// The C++ has always been:
//
//   DAG.getNode(ToyISD::COPY, DL, DAG.getVTList(MVT::Other, MVT::Glue),
//               Chain, Dst, Src, Length, Alignment);
//
// Here is the same, results first. The finding's fix removes the stray
// property.
def : BuiltNode<[ch, glue], (toy_copy ch, i64, i64, i64, i64)>;

// A call that is built as described. Only registers may follow its fixed
// operand.
def toy_call : SDNode<"ToyISD::CALL",
    SDTypeProfile<0, 1, [SDTCisPtrTy<0>]>,
    [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue, SDNPVariadic]>;
def : BuiltNode<[ch, glue],
    (toy_call ch, i64, RegisterNode<i64>, RegisterMaskNode, glue)>;
