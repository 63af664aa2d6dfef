// Five ops that mlir-tblgen refuses
// It stops at the first, and points into a copy of the string. Here each
// is underlined where it is written, and most have a fix.

include "tdlab/mlir.td"

def Post_Dialect : Dialect { let name = "post"; }

class Post_Op<string word, list<Trait> traits = []> : Op<Post_Dialect, word, traits>;

def Post_SendOp : Post_Op<"send"> {
  let arguments = (ins I32:$parcel, I32:$address);
  let assemblyFormat = "$parcel `to` $adress attr-dict";
}

def Post_WeighOp : Post_Op<"weigh"> {
  let arguments = (ins I32:$parcel);
  let results = (outs AnyFloat:$grams);
  let assemblyFormat = "$parcel attr-dict";
}

def Post_StampOp : Post_Op<"stamp"> {
  let arguments = (ins I32:$parcel, OptionalAttr<I32Attr>:$cents);
  let assemblyFormat = "$parcel (`for` $cents)? attr-dict";
}

def Post_RoundOp : Post_Op<"round"> {
  let regions = (region AnyRegion:$stops);
  let assemblyFormat = "attr-dict $stops";
}

def Post_SortOp : Post_Op<"sort"> {
  let arguments = (ins Variadic<I32>:$letters, Variadic<I32>:$parcels);
}
