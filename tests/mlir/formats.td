// Formats of ops. Each paragraph after the first is held against mlir-tblgen by itself.
include "tdlab/mlir.td"
def D : Dialect { let name = "d"; }
class Shaped<dag inputs, string format, dag outputs = (outs), list<Trait> promises = []> : Op<D, NAME, promises> {
  let arguments = inputs;
  let results = outputs;
  let assemblyFormat = format;
}

def Misspelt : Shaped<(ins I32:$price), "$prise attr-dict">;

def BareKeyword : Shaped<(ins I32:$a, I32:$b), "$a to $b attr-dict">;

def BareArrow : Shaped<(ins), "attr-dict -> type($r)", (outs AnyType:$r)>;

def TwoWords : Shaped<(ins I32:$a), "`in place` $a attr-dict">;

def NoDirective : Shaped<(ins), "atr-dict">;

def NoDictionary : Shaped<(ins AnyType:$a), "$a `:` type($a)">;

def NoOperand : Shaped<(ins I32:$a, I32:$b), "$a attr-dict">;

def NoType : Shaped<(ins AnyType:$a), "$a attr-dict `:` type($a)", (outs AnyType:$r)>;

def ByTrait : Shaped<(ins AnyType:$a), "$a attr-dict `:` type($a)", (outs AnyType:$r), [AllTypesMatch<["a", "r"]>]>;

def NotThroughOperands : Shaped<(ins AnyType:$a), "$a attr-dict `:` type(operands)", (outs AnyType:$r), [SameOperandsAndResultType]>;

def BareResult : Shaped<(ins), "attr-dict $r", (outs AnyType:$r)>;

def Twice : Shaped<(ins I32:$a), "operands custom<Size>($a) attr-dict">;

def EarlyRef : Shaped<(ins I32:$a, I32Attr:$n), "custom<Size>($n, ref($a)) $a attr-dict">;

def NoAnchor : Shaped<(ins Optional<I32>:$a), "(`with` $a)? attr-dict">;

def NoQuestionMark : Shaped<(ins Optional<I32>:$a), "(`with` $a^) attr-dict">;

def RequiredInGroup : Shaped<(ins I32:$a, UnitAttr:$u), "(`with` $u^ $a)? attr-dict">;

def StartsWithType : Shaped<(ins Optional<AnyType>:$a), "$a (type($a)^)? attr-dict">;

def Colon : Shaped<(ins AnyAttr:$v), "$v attr-dict `:` type($r)", (outs AnyType:$r)>;

def Clauses : Shaped<(ins UnitAttr:$a, I32:$b), "oilist(`fast` $a) `fast` $b attr-dict">;

def Alike : Shaped<(ins OptionalAttr<I32Attr>:$a, I32:$b), "(`,` $a^)? `,` $b attr-dict">;

// The string is put together from three, and the underline finds the one with the mistake.
class Binary<string middle> : Shaped<(ins I32:$lhs, I32:$rhs), "$lhs " # middle # " attr-dict">;
def Pasted : Binary<"`,` $rsh">;

def OnLines : Op<D, "lines"> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = [{
    attr-dict
    $body
  }];
}

def TypeLeftOffALongFormat : Shaped<(ins AnyType:$a), [{
  $a
  attr-dict
}]>;

def InNoList : Shaped<(ins I32:$a,
                           I32:$b), "$a $b $body attr-dict", (outs I32:$r)>;
