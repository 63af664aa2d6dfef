// For -gen-sd-node-info: shared rows, types by mode, twins, flags and skipped nodes.
include "tdlab/sdnode.td"

// llvm-tblgen looks these up, whatever it is asked to generate.
class Intrinsic;
class IntrinsicProperty;
class Fusion;

def Toy : Target;
def Mode10 : HwMode;
def Mode2 : HwMode;
def Word : ValueTypeByHwMode<[Mode10, DefaultMode], [i64, i32]>;
def Real : ValueTypeByHwMode<[Mode10, Mode2], [f64, bf16]>;
def Plain : ValueTypeByHwMode<[DefaultMode], [i32]>;
def p0 : PtrValueType<i64, 0>;

class Toy<string name, list<SDTypeConstraint> rules> : SDNode<"ToyISD::" # name, SDTypeProfile<1, 2, rules>>;
def short : Toy<"SHORT", [SDTCisVT<0, i32>]>;
def long : Toy<"LONG", [SDTCisVT<0, Plain>, SDTCisOpSmallerThanOp<1, 2>]>;
def longer : Toy<"Longer", [SDTCisVT<0, i32>, SDTCisSameAs<1, 2>, SDTCisVec<1>]>;
def modal : Toy<"MODAL", [SDTCVecEltisVT<1, Real>, SDTCisVT<0, Word>]>;
foreach type = [nxv2f64, v4bf16, v4f16, v16i8, p0, OtherVT, untyped, iPTR, Word] in
  def : Toy<"IS_" # type, [SDTCisVT<0, type>]>;

def twin1 : Toy<"TWIN", [SDTCisInt<0>]>;
def twin2 : Toy<"TWIN", [SDTCisFP<0>]>;
def clash10 : Toy<"CLASH", []>;
def clash9 : SDNode<"ToyISD::CLASH", SDTNone>;
def nameless : SDNode<"ToyISD::", SDTNone>;
def foreign : SDNode<"GameISD::FOREIGN", SDTIntBinOp>;

let IsStrictFP = true, TSFlags = 0x80000001 in
def flagged : SDNode<"ToyISD::FLAGGED", SDTypeProfile<0, -1, []>,
                     [SDNPMemOperand, SDNPMayLoad, SDNPVariadic, SDNPOptInGlue, SDNPOutGlue, SDNPHasChain]>;
