// A small dialect
// A type, four ops and the way each is written. Take `attr-dict` or a
// `type(...)` out of a format, and see what MLIR's parser would lack.

include "tdlab/mlir.td"

def Calc_Dialect : Dialect {
  let name = "calc";
  let summary = "Sums on a stack of numbers";
  let useDefaultTypePrinterParser = true;
}

class Calc_Op<string word, list<Trait> traits = []> : Op<Calc_Dialect, word, traits>;

def Calc_Stack : TypeDef<Calc_Dialect, "Stack"> {
  let mnemonic = "stack";
  let parameters = (ins "unsigned":$depth);
  let assemblyFormat = "`<` $depth `>`";
}

// F64 and F64Attr allow one type each, so the format needs none.
def Calc_ConstOp : Calc_Op<"const", [Pure]> {
  let summary = "A number";
  let arguments = (ins F64Attr:$value);
  let results = (outs F64:$result);
  let assemblyFormat = "$value attr-dict";
}

// The trait lets one type stand for all three.
def Calc_AddOp : Calc_Op<"add", [Pure, Commutative, SameOperandsAndResultType]> {
  let summary = "The sum of two numbers";
  let arguments = (ins AnyFloat:$lhs, AnyFloat:$rhs, UnitAttr:$exact);
  let results = (outs AnyFloat:$sum);
  let assemblyFormat = "(`exact` $exact^)? $lhs `,` $rhs attr-dict `:` type($sum)";
}

def Calc_PushOp : Calc_Op<"push"> {
  let summary = "Puts numbers on a stack";
  let arguments = (ins Calc_Stack:$stack, Variadic<AnyFloat>:$values);
  let assemblyFormat = "`[` $values `]` `on` $stack attr-dict `:` type($values) `on` type($stack)";
}

def Calc_PrintOp : Calc_Op<"print"> {
  let summary = "Shows a number";
  let arguments = (ins F64:$value, OptionalAttr<StrAttr>:$label);
  let assemblyFormat = "$value (`as` $label^)? attr-dict";
}
