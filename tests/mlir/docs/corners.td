// The corners of MLIR's documentation: groups, blank and indented text, and members without names.
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"
def D : Dialect { let name = "d"; let cppNamespace="::mlir::dd"; let summary = "  sum. "; let description = [{
    first

      second
   	 
    third
  }]; }
def G : OpDocGroup { let summary = "group"; let description = "about group"; }
def E : I32EnumAttr<"E", "an enum", [I32EnumAttrCase<"A",0,"a">, I32EnumAttrCase<"B",1,"b|c">]> { let description = "edesc"; }
def F : I32Enum<"F", "", []>;
def D_E : EnumAttr<D, F, "f">;
def D_A : Op<D,"z",[Pure, AllTypesMatch<["x","y"]>, HasParent<"P">, SingleBlockImplicitTerminator<"Y">, MemoryEffects<[MemRead,MemWrite]>, SameVariadicOperandSize]> { let summary="x|y"; let description="one line";
 let arguments=(ins I32:$x, Arg<I32,"described">:$y, AnyTypeOf<[I32],"a|b\nc">, E:$e, OptionalAttr<E>:$o, I32Prop:$p, DefaultValuedAttr<StrAttr,"\"\"">:$s, AnyAttr:$any); let results=(outs I32); let successors=(successor AnySuccessor:$t); let regions=(region AnyRegion:$r);
 DerivedAttr dd = DerivedAttr<"int","return 1;">; }
def B : Op<D,"b"> { let opDocGroup = G; let assemblyFormat=" attr-dict\n\n  `x` "; }
def _C : Op<D,""> { let opDocGroup = G; let description=" \n"; let cppNamespace=""; }
def H2 : Op<D,"h2">;
def H10 : Op<D,"h10">;
def T : TypeDef<D,"T"> { let mnemonic="t"; let parameters=(ins "int":$a, OptionalParameter<"long","su|m">:$b, I32:$c); let assemblyFormat="params"; }
def U : TypeDef<D,"U"> { let summary="s"; let description="d"; let typeName="u"; }
def TC : DialectType<D,CPred<"true">,"tc sum">  { let description="tcd"; }
def TC2 : DialectType<D,CPred<"true">>;
def AC : DialectAttr<D,CPred<"true">,"ac sum">;
def P : Pass<"zz","X"> { let summary="ps"; let description="pd"; let options=[Option<"a","opt-a","int","1","help\n more">, ListOption<"b","b","int","h2">]; let statistics=[Statistic<"s","stat","sd">,Statistic<"s","s2","sd">]; }
def P2 : Pass<"aa">;
