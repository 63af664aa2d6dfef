// Counts, chain, glue and variadic operands of nodes as built.
include "tdlab/sdnode.td"

def SDT_Two : SDTypeProfile<0, 2, [SDTCisVT<0, i64>, SDTCisVT<1, OtherVT>]>;
def glued : SDNode<"ToyISD::GLUED", SDT_Two, [SDNPHasChain, SDNPOutGlue, SDNPInGlue]>;
def Unglued : BuiltNode<[ch], (glued ch, i64, OtherVT)>;

// Built both ways, so the fix is optional glue.
def sometimes : SDNode<"ToyISD::SOMETIMES", SDT_Two, [SDNPHasChain, SDNPInGlue]>;
def With : BuiltNode<[ch], (sometimes ch, i64, OtherVT, glue)>;
def Without : BuiltNode<[ch], (sometimes ch, i64, OtherVT)>;

// The values are still found, and so pass.
def pure : SDNode<"ToyISD::PURE", SDT_Two, []>;
def Chained : BuiltNode<[ch], (pure ch, i64, OtherVT)>;

def load : SDNode<"ToyISD::LOAD", SDTypeProfile<1, 1, []>, [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue]>;
def Swapped : BuiltNode<[i32, glue, ch], (load i64, ch)>;
def NotGlue : BuiltNode<[i32, ch, glue], (load ch, i64, i64)>;
def OnlyGlue : BuiltNode<[i32, ch, glue], (load ch, glue)>;
def TooMany : BuiltNode<[i32, ch, glue], (load ch, i64, i64, glue)>;
def Empty : BuiltNode<[], (load)>;
def Unknown : BuiltNode<[?, ?, ?], (load ?, ?, ?)>;

def call : SDNode<"ToyISD::CALL", SDTypeProfile<0, 1, []>, [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;
def Registers : BuiltNode<[ch], (call ch, i64, RegisterNode<i32>, ?, RegisterMaskNode, glue)>;
def Values : BuiltNode<[ch], (call ch, i64, i32, RegisterNode<i32>, f32)>;

def open : SDNode<"ToyISD::OPEN", SDTypeProfile<0, -1, [SDTCisPtrTy<0>]>, [SDNPHasChain, SDNPVariadic]>;
def AnyValues : BuiltNode<[ch], (open ch, i64, f32, v4i32)>;
def NoValues : BuiltNode<[ch], (open ch)>;
