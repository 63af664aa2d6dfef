// Properties, and several descriptions of one opcode.
include "tdlab/sdnode.td"

def Toy : Target;

def both : SDNode<"ToyISD::BOTH", SDTNone, [SDNPInGlue, SDNPOptInGlue]>;
def idle : SDNode<"ToyISD::IDLE", SDTNone, [SDNPHasChain, SDNPMemOperand]>;
def bare : SDNode<"BARE", SDTNone>;

def one : SDNode<"ToyISD::COUNT", SDTIntUnaryOp>;
def two : SDNode<"ToyISD::COUNT", SDTIntBinOp>;
def loose : SDNode<"ToyISD::CHAIN", SDTNone>;
def chained : SDNode<"ToyISD::CHAIN", SDTNone, [SDNPHasChain]>;
def int_max : SDNode<"ToyISD::MAX", SDTIntBinOp>;
def float_max : SDNode<"ToyISD::MAX", SDTFPBinOp>;
def this_way : SDNode<"ToyISD::ORDER", SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisFP<1>]>>;
def that_way : SDNode<"ToyISD::ORDER", SDTypeProfile<1, 1, [SDTCisFP<1>, SDTCisInt<0>]>>;

// None of these is worth a warning.
def unary_add : SDNode<"ISD::ADD", SDTFPUnaryOp>;
def anything : SDNode<"ToyISD::ANYTHING", SDTypeProfile<1, 1, []>>;
def unchained : SDNode<"ToyISD::UNCHAINED", SDTNone, [SDNPMayLoad, SDNPMemOperand]>;
def min : SDNode<"ToyISD::MIN", SDTIntBinOp>;
def commutative_min : SDNode<"ToyISD::MIN", SDTIntBinOp, [SDNPCommutative]>;
