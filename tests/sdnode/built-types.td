// Each kind of constraint, met and then broken. LLVM aborts on two kinds only.
include "tdlab/sdnode.td"

multiclass Kind<SDTypeConstraint rule, dag good, dag bad> {
  def "" : SDNode<"ToyISD::" # NAME, SDTypeProfile<0, 2, [rule]>>;
  def _good : BuiltNode<[], !setdagop(good, !cast<SDNode>(NAME))>;
  def _bad : BuiltNode<[], !setdagop(bad, !cast<SDNode>(NAME))>;
}
defm Is : Kind<SDTCisVT<0, i32>, (? i32, ?), (? i64, ?)>;
defm Pointer : Kind<SDTCisPtrTy<0>, (? i16, ?), (? f64, ?)>;
defm Int : Kind<SDTCisInt<0>, (? v4i32, ?), (? f32, ?)>;
defm FP : Kind<SDTCisFP<0>, (? nxv2bf16, ?), (? i32, ?)>;
defm Vec : Kind<SDTCisVec<0>, (? v1i64, ?), (? i64, ?)>;
defm Same : Kind<SDTCisSameAs<0, 1>, (? f32, ?), (? f32, i32)>;
defm Names : Kind<SDTCisVTSmallerThanOp<0, 1>, (? ValueTypeNode<i8>, i32), (? ValueTypeNode<i32>, i32)>;
defm Smaller : Kind<SDTCisOpSmallerThanOp<0, 1>, (? v8i16, v4i32), (? f32, i64)>;
defm Lane : Kind<SDTCisEltOfVec<0, 1>, (? i16, v8i16), (? i32, v8i16)>;
defm Sub : Kind<SDTCisSubVecOfVec<0, 1>, (? v2i32, v4i32), (? v4i32, v4i32)>;
defm LanesAre : Kind<SDTCVecEltisVT<0, i1>, (? nxv4i1, ?), (? i1, ?)>;
defm Lanes : Kind<SDTCisSameNumEltsAs<0, 1>, (? v4i1, v4f32), (? v4i32, nxv4i32)>;
defm Size : Kind<SDTCisSameSizeAs<0, 1>, (? v2i32, f64), (? v2i32, i32)>;

// The generated table is in reverse, so LLVM meets the last of these first.
def three : SDNode<"ToyISD::THREE", SDTypeProfile<1, 2, [SDTCisVT<0, i8>, SDTCisVT<1, i8>, SDTCisFP<2>]>>;
def AllWrong : BuiltNode<[i32], (three i32, i32)>;

// LLVM has no constraints for an opcode whose descriptions differ in them, and none for `ISD`.
def narrow : SDNode<"ToyISD::TWIN", SDTypeProfile<1, 0, [SDTCisVT<0, i8>]>>;
def wide : SDNode<"ToyISD::TWIN", SDTypeProfile<1, 0, [SDTCisVT<0, i64>]>>;
def Twin : BuiltNode<[i32], (wide)>;
def Generic : BuiltNode<[i32], (add i32)>;

def Wide : HwMode;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def peek : SDNode<"ToyISD::PEEK", SDTypeProfile<1, 2, [SDTCisVT<0, Word>, SDTCisVT<1, Word>, SDTCisVT<2, iPTR>]>>;
def AnyMode : BuiltNode<[i64], (peek i64, i16)>;
def MixedModes : BuiltNode<[i64], (peek i32, i16)>;
let Mode = Wide, PointerWidth = 64 in {
  def Follows : BuiltNode<[Word], (peek Word, iPTR)>;
  def Chosen : BuiltNode<[i32], (peek i64, i32)>;
}
