include "toy.inc"

class Access : PatFrag<(ops node:$at), (load node:$at)> {
  bit IsLoad = ?;
  bit IsStore = ?;
  bit IsSignExtLoad = ?;
  bit IsZeroExtLoad = ?;
  bit IsTruncStore = ?;
  ValueType MemoryVT = ?;
}
class Loads<SDPatternOperator access> : Pat<(i32 (access Address:$at)), (LOAD Address:$at)>;

def sound : Access { let IsLoad = true; let MemoryVT = i8; }
def : Loads<sound>;

// Errors, since patterns use them.
def alone : Access { let IsLoad = true; }
def : Loads<alone>;
def both : Access { let IsLoad = true; let IsSignExtLoad = true; let IsZeroExtLoad = true; }
def : Loads<both>;
def stored : Access { let IsLoad = true; let IsTruncStore = false; }
def inner : PatFrag<(ops node:$at), (stored node:$at)>;
def : Loads<inner>;
def constant : ImmLeaf<i32, [{ return Imm < 8; }]> { ValueType MemoryVT = i8; }
def : Pat<(add GPR:$a, constant:$k), (ADDI $a, imm:$k)>;
def special : SDNode<"ToyISD::SPECIAL", SDTIntLeaf, [], "SpecialSDNode">;
def mixed : PatFrags<(ops), [(i32 special), (i32 (sub 0, 1))]> { code PredicateCode = [{ return isSmall(N); }]; }
def : Pat<(xor GPR:$a, mixed), (ADDI $a, 1)>;

// Warnings: one is unused, and LLVM ignores the other's field.
def unused : Access { let IsLoad = true; let IsStore = true; }
def ignored : Access { let MemoryVT = i8; }
def : Loads<ignored>;

def : Pat<(or GPR:$a, node), (ADDI $a, 1)>;
def : Pat<(sub (Address GPR:$a, i32:$k), (Address i32:$k, GPR:$a)), (ADDI $a, $k)>;

def Halved : SDNodeXForm<imm, [{ return halved(N); }]>;
def even : PatLeaf<(i32 imm)> { SDNodeXForm OperandTransform = Halved; }
def scaled : PatFrag<(ops node:$x), (mul node:$x, even)>;
def : Pat<(add (scaled:$s GPR:$a), GPR:$b), (ADD $s, $b)>;
