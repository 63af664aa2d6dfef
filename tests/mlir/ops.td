// Members, traits and builders. Each paragraph after the first is held against mlir-tblgen by itself.
include "tdlab/mlir.td"
def D : Dialect { let name = "d"; }
class O<list<Trait> promises = []> : Op<D, NAME, promises>;

def Bare : O { let arguments = (ins $x); }

def Text : O { let arguments = (ins "int":$x); }

def Unnamed : O { let arguments = (ins OptionalAttr<I32Attr>); }

def UnnamedOperand : O { let arguments = (ins I32, I32); }

def Ins : O { let results = (ins I32:$r); }

def AttributeResult : O { let results = (outs I32Attr:$r); }

def Shorthand : O { Attr size = I32Attr; }

def EarlyRegions : O { let regions = (region VariadicRegion<AnyRegion>:$a, AnyRegion:$b); }

def EarlySuccessors : O { let successors = (successor VariadicSuccessor<AnySuccessor>:$a, AnySuccessor:$b); }

def SameName : O { let arguments = (ins I32:$x, I32Attr:$x); }

def SameAttributes : O { let arguments = (ins I32Attr:$x, I32Attr:$x); }

def SameAccessor : O { let arguments = (ins I32:$unit_price, I32:$unitPrice); }

def AttrSuffix : O { let arguments = (ins I32Attr:$size, I32:$size_attr); }

def MutableSuffix : O { let arguments = (ins I32:$size, I32:$size_mutable); }

def NameSuffix : O { let arguments = (ins I32Attr:$size, I32:$size_attr_name); }

def TakenName : O { let arguments = (ins I32:$operation_name); }

def TakenType : O { let arguments = (ins I32:$type); }

def AttributeType : O { let arguments = (ins I32Attr:$type); }

def FreeType : O { let arguments = (ins I32:$type); let results = (outs I32); }

def TakenOperands : O { let arguments = (ins I32:$first, Variadic<I32>:$operands); }

def FreeOperands : O { let arguments = (ins Variadic<I32>:$operands); }

def TakenOperation : O { let results = (outs I32:$operation); }

def TakenRegions : O { let regions = (region AnyRegion:$regions); }

def TwoLists : O { let arguments = (ins Variadic<I32>:$a, Optional<I32>:$b); }

def TwoResultLists : O { let results = (outs Variadic<I32>:$a, Variadic<I32>:$b); }

def Sized : O<[AttrSizedOperandSegments]> { let arguments = (ins Variadic<I32>:$a, Optional<I32>:$b); }

def Needless : O<[AttrSizedOperandSegments]> { let arguments = (ins Variadic<I32>:$a); }

def NeedlessSame : O<[SameVariadicOperandSize]> { let arguments = (ins Variadic<I32>:$a); }

def Both : O<[AttrSizedOperandSegments, SameVariadicOperandSize]> { let arguments = (ins Variadic<I32>:$a, Variadic<I32>:$b); }

def Second : NativeOpTrait<"Second", [Commutative]>;
def OutOfOrder : O<[Second, Commutative]>;

def Stranger : O<[AllTypesMatch<["left", "rihgt"]>]> { let arguments = (ins AnyType:$left, AnyType:$right); }

def NoBuilder : O { let skipDefaultBuilders = 1; }

def EarlyDefault : O { let builders = [OpBuilder<(ins CArg<"int", "1">:$a, "int":$b)>]; }

def TypeInBuilder : O { let builders = [OpBuilder<(ins I32:$a)>]; }

def TwinBuilders : O { let builders = [OpBuilder<(ins "int":$a, CArg<"bool", "true">:$b)>, OpBuilder<(ins "int":$c)>]; }

def LongerBuilder : O { let builders = [OpBuilder<(ins "int":$c)>, OpBuilder<(ins "int":$a, CArg<"bool", "true">:$b)>]; }

class Nested<list<Trait> promises> : Op<D, "nested", promises> {
  let regions = (promises AnyRegion:$body);
}
def ListForAnOperator : Nested<[Pure]>;

def Colour : AttrDef<D, "Colour"> { let mnemonic = "colour"; }
def NamedAttributeResult : O { let results = (outs Colour:$r); }
