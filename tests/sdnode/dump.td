// The descriptions for dump.dag.
include "tdlab/sdnode.td"

def copy : SDNode<"ToyISD::COPY", SDTypeProfile<0, 3, [SDTCisVT<0, i64>, SDTCisSameAs<0, 1>, SDTCisInt<2>]>,
                  [SDNPHasChain, SDNPInGlue, SDNPOutGlue]>;
def call : SDNode<"ToyISD::CALL", SDTypeProfile<0, 1, [SDTCisPtrTy<0>]>,
                  [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue, SDNPVariadic]>;
def fetch : SDNode<"ToyISD::FETCH", SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisPtrTy<1>]>,
                   [SDNPHasChain, SDNPMayLoad, SDNPMemOperand]>;
def max : SDNode<"ToyISD::MAX", SDTFPBinOp>;
def extend : SDNode<"ToyISD::EXTEND", SDTypeProfile<1, 2, [SDTCisVTSmallerThanOp<2, 1>]>>;
def branch : SDNode<"ToyISD::BRANCH", SDTypeProfile<0, 1, [SDTCisVT<0, OtherVT>]>, [SDNPHasChain]>;
