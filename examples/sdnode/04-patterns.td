// Nodes in patterns
// Each use of a node is held against its profile, through casts, register
// classes and fragments. The first pattern is right and the other three
// are not.

include "tdlab/sdnode.td"

def Toy : Target;

def GPR32 : RegisterClass<"Toy", [i32]>;
def GPR64 : RegisterClass<"Toy", [i64]>;
def FPR32 : RegisterClass<"Toy", [f32]>;

def toy_widen : SDNode<"ToyISD::WIDEN",
    SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisOpSmallerThanOp<1, 0>]>>;
def twice : PatFrag<(ops node:$x), (add node:$x, node:$x)>;

def ADDW : Instruction;

def : Pat<(add GPR64:$a, (toy_widen GPR32:$b)), (ADDW $a, $b)>;

// One operand too many.
def : Pat<(toy_widen GPR32:$a, GPR32:$b), (ADDW $a, $b)>;

// The operands of `add` must have one type.
def : Pat<(add GPR64:$a, GPR32:$b), (ADDW $a, $b)>;

// `twice` hides an integer addition.
def : Pat<(twice FPR32:$a), (ADDW $a, $a)>;
