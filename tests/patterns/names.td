// Names that are unbound, unused or at odds.
include "toy.inc"

def Misspelt : Pat<(sub GPR:$left, GPR:$right), (ADD $left, $rihgt)>;
def Unused : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $a)>;
def GoodDropped : Pat<(sub GPR:$a, srcvalue), (ADD $a, $a)>;
def Bare : Pat<(sub $a, GPR:$b), (ADD $a, $b)>;
def Unnamed : Pat<(sub GPR, GPR:$b), (ADD $b, $b)>;
def TwoWays : Pat<(sub GPR:$a, i32:$a), (ADD $a, $a)>;
def stray : PatFrag<(ops node:$x), (add node:$y, 1)>;
def idle : PatFrag<(ops node:$x, node:$y), (add node:$x, 1)>;

def GoodOwn : Inst<(outs GPR:$rd), (ins GPR:$a, always:$when), [(set i32:$rd, (xor i32:$a, -1))]>;
def LEFT_OUT : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b), [(set GPR:$rd, (xor GPR:$a, 1))]>;
def STRAY : Inst<(outs GPR:$rd), (ins GPR:$a), [(set GPR:$dst, (xor GPR:$a, 2))]>;
def OTHER_CLASS : Inst<(outs GPR:$rd), (ins GPR:$a), [(set GPR:$rd, (xor ANY:$a, 3))]>;
def NO_SET : Inst<(outs GPR:$rd), (ins GPR:$a), [(xor GPR:$a, 4)]>;
def TWICE : Inst<(outs GPR:$a), (ins GPR:$a)>;
def GoodUseOfTwice : Pat<(xor GPR:$a, 5), (TWICE $a)>;
def NOT_A_CLASS : Inst<(outs), (ins i32:$a)>;
def TIED : Inst<(outs GPR:$rd), (ins GPR:$src)> { let Constraints = "$rd = $scr"; }
def PART_TWICE : Inst<(outs GPR:$rd), (ins (address $rd, $offset):$at)>;
