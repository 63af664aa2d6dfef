// Types and attributes. Each paragraph after the first is held against mlir-tblgen by itself.
include "tdlab/mlir.td"
def D : Dialect { let name = "d"; }
class T<dag parts, string format> : TypeDef<D, NAME> {
  let mnemonic = "t";
  let parameters = parts;
  let assemblyFormat = format;
}

def Misspelt : T<(ins "int":$width), "`<` $widht `>`">;

def Missing : T<(ins "int":$a, "int":$b), "`<` $a `>`">;

def LeftOut : T<(ins "int":$a, OptionalParameter<"int">:$b), "`<` $a `>`">;

def Twice : T<(ins "int":$a), "$a struct(params)">;

def Required : T<(ins "int":$a), "(`<` $a^ `>`)?">;

def Comma : T<(ins OptionalParameter<"int">:$a, "int":$b), "struct($a) `,` $b">;

def OfOps : T<(ins "int":$a), "$a attr-dict">;

def Alike : T<(ins OptionalParameter<"int">:$a, OptionalParameter<"int">:$b), "(`,` $a^)? (`,` `b` $b^)?">;

def Unnamed : T<(ins "int"), "">;

def OfAnOp : T<(ins DefaultValuedAttr<I32Attr, "1">:$a), "$a">;

def AType : T<(ins I32:$a), "$a">;

def Wide : T<(ins "APInt":$a), "$a">;

def Twins : T<(ins "int":$a, "int":$a), "params">;

def Taken : T<(ins "int":$mnemonic), "params">;

def NoSyntax : T<(ins "int":$a), ?>;

def TwoSyntaxes : T<(ins "int":$a), "$a"> { let hasCustomAssemblyFormat = 1; }

def NoAccessors : T<(ins "int":$a), "$a"> { let genAccessors = 0; }

def Colour : AttrDef<D, "Colour"> {
  let mnemonic = "colour";
  let parameters = (ins "int":$red, "int":$green);
  let assemblyFormat = "`<` struct($red) `>`";
}
