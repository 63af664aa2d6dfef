// A pattern needs a type for each node in some mode, and not in all.
include "toy.inc"

def Wide : HwMode;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def XR : RegisterClass<"Toy", [Word, f32], 32, (add R0)>;
def NEG : Inst<(outs XR:$rd), (ins XR:$a)>;
def PUSH : Inst<(outs), (ins XR:$a)>;

def GoodInOneMode : Pat<(i64 (sub 0, XR:$a)), (NEG $a)>;
def InNoMode : Pat<(i8 (sub 1, XR:$a)), (NEG $a)>;
def Open : Pat<(store XR:$a, (i32 0)), (PUSH $a)>;
