// What cannot stand where it does.
include "toy.inc"

def Set : Pat<(set GPR:$y, (add GPR:$x, 1)), (ADD $x, $x)>;
def Swapped : Pat<(ADD GPR:$x, GPR:$x), (add $x, $x)>;
def NodeInResult : Pat<(mul GPR:$x, 2), (add $x, $x)>;
def EmptyCast : Pat<(mul (i32:$x), 2), (ADD $x, $x)>;
def CastOfTwo : Pat<(i32 GPR:$x, 2), (ADD $x, $x)>;
def ClassAsOperator : Pat<(GPR GPR:$x), (ADD $x, $x)>;
def NoValue : Pat<(add GPR:$x, (store GPR:$x, GPR:$x)), (ADD $x, $x)>;
def OperandInSource : Pat<(add GPR:$x, imm8:$k), (ADDI $x, $k)>;
def UnnamedInResult : Pat<(add GPR:$x, 1), (ADDI $x, imm8)>;
def Rootless : Pat<(i32 Address:$at), (LOAD Address:$at)>;
def TooFew : Pat<(add GPR:$x, 2), (ADD $x)>;
def TooMany : Pat<(add GPR:$x, 3), (ADDI $x, $x, 3)>;
def HalfAnAddress : Pat<(i32 (load GPR:$x)), (LOAD $x)>;
def TwoResults : Pattern<(add GPR:$x, 4), [(ADD $x, $x), (ADD $x, $x)]>;
def forever : PatFrag<(ops node:$x), (forever node:$x)>;
def GoodUseOfForever : Pat<(forever GPR:$x), (ADD $x, $x)>;
def Gap : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 4)>;
