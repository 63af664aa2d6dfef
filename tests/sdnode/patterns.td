// Uses of nodes in the patterns of a target that is not yet whole. Those named Good get no finding.
include "tdlab/sdnode.td"

def GPR32 : RegisterClass<"Toy", [i32]>;
def GPR64 : RegisterClass<"Toy", [i64]>;
def ANY32 : RegisterClass<"Toy", [i32, f32]>;
def FPR : RegisterClass<"Toy", [f32, f64]>;
def NOP : Instruction;
class Match<dag pattern> : Pat<pattern, (NOP)>;

def GoodEither : Match<(fadd ANY32:$a, FPR:$b)>;
def GoodUntyped : Match<(add $a, 1)>;
def TooFew : Match<(add GPR32:$a)>;
def Bare : Match<(sub add, GPR32:$a)>;
def Widths : Match<(add GPR32:$a, i64:$b)>;
def Nested : Match<(fadd (add ANY32:$a, ANY32:$b), FPR:$c)>;
def Cast : Match<(i64 (add GPR32:$a, imm:$b))>;
def OneName : Match<(add (i32 (sub $a, 1)), (i32 (xor 1, (i64 $a))))>;
def Literal : Match<(fmul FPR:$a, 2)>;
def STORES : Instruction { let Pattern = [(set GPR64:$d, (mul GPR32:$a, GPR32:$b))]; }

def narrow : SDNode<"ToyISD::NARROW", SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisVTSmallerThanOp<2, 1>]>>;
def GoodNamesType : Match<(narrow GPR32:$a, i8)>;
def NamesType : Match<(narrow GPR32:$a, i64)>;

def twice : PatFrag<(ops node:$x), (add node:$x, node:$x)>;
def any_sum : PatFrags<(ops node:$a, node:$b), [(add node:$a, node:$b), (fadd node:$a, node:$b)]>;
def OneAlternative : Match<(any_sum FPR:$a, FPR:$b)>;
def NoAlternative : Match<(any_sum FPR:$a, GPR32:$b)>;
def ThroughFragment : Match<(twice FPR:$a)>;
def FragmentCount : Match<(twice GPR32:$a, GPR32:$b)>;

// A cast on a parameter has narrowed the nodes around it by the time that the fragment is used.
def bytewise : PatFrag<(ops node:$x), (narrow (i16 $x), i8)>;
def KeptCast : Match<(bytewise GPR32:$a)>;

// A mistake is reported where it is made, and not again at each use.
def broken : PatFrag<(ops node:$x), (add (f32 node:$x), 1)>;
def GoodUseOfBroken : Match<(broken GPR32:$a)>;
def impossible : SDNode<"ToyISD::IMPOSSIBLE", SDTypeProfile<1, 0, [SDTCisInt<0>, SDTCisFP<0>]>>;
def GoodUseOfImpossible : Match<(i32 (impossible))>;
multiclass Repeated { def : Match<(or GPR32:$a)>; }
defm First : Repeated;
defm Second : Repeated;

def null_frag : PatFrags<(ops), []>;
def GoodDropped : Match<(add (null_frag GPR32:$a))>;

def Wide : HwMode;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def GPR : RegisterClass<"Toy", [Word]>;
def GoodInOneMode : Match<(add GPR:$a, GPR64:$b)>;
def InNoMode : Match<(add GPR:$a, i16:$b)>;

def pair : SDNode<"ToyISD::PAIR", SDTypeProfile<2, 0, [SDTCisInt<0>, SDTCisFP<1>]>>;
def GoodTwoCasts : Match<([i32, f32] (pair))>;
def SecondCast : Match<([i32, i32] (pair))>;
def OneCast : Match<(i32 (pair))>;
