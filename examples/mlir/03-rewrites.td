// Rewrites
// Each `Pat` replaces the ops on its left with those on its right. The
// last forgets that an attribute has a place among an op's arguments.

include "tdlab/mlir.td"

def Calc_Dialect : Dialect { let name = "calc"; }

class Calc_Op<string word, dag inputs, string format>
    : Op<Calc_Dialect, word, [Pure, SameOperandsAndResultType]> {
  let arguments = inputs;
  let results = (outs AnyFloat:$result);
  let assemblyFormat = format # " attr-dict `:` type($result)";
}

def NegOp : Calc_Op<"neg", (ins AnyFloat:$value), "$value">;
def AddOp : Calc_Op<"add", (ins AnyFloat:$lhs, AnyFloat:$rhs), "$lhs `,` $rhs">;
def SubOp : Calc_Op<"sub", (ins AnyFloat:$lhs, AnyFloat:$rhs), "$lhs `,` $rhs">;
def RoundOp : Calc_Op<"round", (ins AnyFloat:$value, I32Attr:$digits), "$value `to` $digits">;

def NegateTwice : Pat<(NegOp (NegOp $x)), (replaceWithValue $x)>;
def AddNegated : Pat<(AddOp $x, (NegOp $y)), (SubOp $x, $y)>;
def RoundNegated : Pat<(RoundOp (NegOp $x), $digits), (NegOp (RoundOp $x))>;
