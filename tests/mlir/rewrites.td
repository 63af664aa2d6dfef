// Rewrites. Each paragraph after the first is held against mlir-tblgen by itself.
include "tdlab/mlir.td"
def D : Dialect { let name = "d"; }
class O<dag inputs, dag outputs = (outs I32:$r)> : Op<D, NAME> {
  let arguments = inputs;
  let results = outputs;
}
def Add : O<(ins I32:$lhs, I32:$rhs)>;
def Shift : O<(ins I32:$value, I32Attr:$by)>;
def Sum : O<(ins Variadic<I32>:$terms)>;
def Split : O<(ins I32:$value), (outs I32:$low, I32:$high)>;
def Send : O<(ins I32:$value, Optional<I32>:$card)>;
def Twice : NativeCodeCall<"twice($0)">;
def Peek : NativeCodeCall<"peek($_self, $0)">;
def Small : Constraint<CPred<"small($0)">>;

def Sound : Pat<(Add $x, (Shift:$s $x, $n)), (Shift (Add $x, $s), (Twice $n)), [(Small $x)]>;

def TooFew : Pat<(Send $x), (replaceWithValue $x)>;

def TooMany : Pat<(Add $x, $y), (Shift $x, ConstantAttr<I32Attr, "1">, $y)>;

def Unbound : Pat<(Add $left, $right), (Add $right, $lefy)>;

def UnboundInConstraint : Pat<(Add $x, $y), (Add $y, $x), [(Small $z)]>;

def BoundTwice : Pat<(Add (Shift $x, $n), (Shift $y, $n)), (Add $x, $y)>;

def Indexed : Pat<(Add $x__0, $y), (Add $y, $y)>;

def OneOfTwo : Pat<(Add $x, $y), (Split $x)>;

def Picked : Pat<(Add $x, $y), (Split:$halves__1 $x)>;

def NotEnough : Pat<(Split $x), (Add $x, $x)>;

def Enough : Pattern<(Split $x), [(Add $x, $x), (replaceWithValue $x)]>;

def AttributeForOperand : Pat<(Add I32Attr:$x, $y), (Add $y, $y)>;

def TypeForAttribute : Pat<(Shift $x, I32:$n), (Add $x, $x)>;

def Nested : Pat<(Sum (Add $x, $y)), (Add $x, $y)>;

def Listed : Pat<(Sum (variadic:$all $x, (Add $y, $z))), (Sum (variadic $x, $y, $z))>;

def Narrowed : Pat<(Sum I32:$xs), (Sum $xs)>;

def NoList : Pat<(Add (variadic $x), $y), (Add $x, $y)>;

def MadeList : Pat<(Add $x, $y), (Add (variadic $x), $y)>;

def Either : Pat<(Add (either $x, (Shift $y, $n))), (Shift $x, $n)>;

def EitherAttribute : Pat<(Shift (either $x, $n)), (Add $x, $x)>;

def Number : Pat<(Add $x, $y), (Shift $x, 1)>;

def Constant : Pat<(Add $x, $y), (Add $x, ConstantAttr<I32Attr, "1">)>;

def OpForAttribute : Pat<(Add $x, $y), (Shift $x, (Add $x, $y))>;

def Native : Pat<(Add (Peek $x), $y), (Twice $x)>;

def NativeWithoutSelf : Pat<(Add (Twice $x), $y), (Add $x, $y)>;

def NativeRoot : Pat<(Peek $x), (Add $x, $x)>;

def TwoValues : Pat<(Add $x, $y), (replaceWithValue $x, $y)>;

def Placed : Pat<(Add:$op $x, $y), (Add $y, (Add $x, $x, (returnType $x)), (location $op, "swapped"))>;

def TypedRoot : Pat<(Add $x, $y), (Add $y, $x, (returnType $x))>;

def Unlisted : Pat<(Add $x, $y), (Sum (Add $x, $y))>;

def NarrowedInList : Pat<(Sum (variadic I32:$x)), (Add $x, $x)>;

def NativeOfNothing : Pat<(Add $x, $y), (Add $x, Twice)>;

def PlacedTwice : Pat<(Add:$op $x, $y), (Add $y, $x, (location $op), (location $x))>;

def OfAttribute : Pat<(Shift $x, $n), (Add $x, $x), [(I32Attr $n)]>;

def OfType : Pat<(Add $x, $y), (Add $y, $x), [(I32 $x, $y)]>;

def OnResult : Pat<(Add:$r $x, $y), (Add $y, $x), [(Small:$r)]>;

def MadeLater : Pat<(Add $x, $y), (Add:$new $y, $x), [(Small $new)]>;
