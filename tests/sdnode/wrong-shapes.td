// A record of the wrong shape gets an error, and the others are still checked.
include "tdlab/sdnode.td"

def NoCount : SDTypeProfile<?, 1, []>;
def a : SDNode<"ToyISD::A", NoCount>;
def b : SDNode<"ToyISD::B", NoCount>;
def no_profile : SDNode<"ToyISD::C", ?>;
def no_opcode : SDNode<?, SDTNone>;
def Kindless : SDTypeProfile<1, 0, [SDTypeConstraint<0>]>;

def : BuiltNode<[i32], (set i32)>;
def : BuiltNode<[i32], (add i32, 5)>;
def : BuiltNode<[i32], (a i32)>;
let PointerWidth = -8 in
def : BuiltNode<[i32], (add i32, i32)>;

def StillChecked : SDTypeProfile<1, 0, [SDTCisInt<1>]>;
