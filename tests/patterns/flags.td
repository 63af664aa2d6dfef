// Flags at odds with patterns, and patterns that LLVM builds but never uses.
include "toy.inc"

let mayLoad = false in
def PEEK : Inst<(outs GPR:$rd), (ins GPR:$at), [(set GPR:$rd, (load GPR:$at))]>;
let mayStore = true in
def FLIP : Inst<(outs GPR:$rd), (ins GPR:$a), [(set GPR:$rd, (xor GPR:$a, -1))]>;
let mayLoad = true in
def GoodConstantPool : Inst<(outs GPR:$rd), (ins imm8:$k), [(set GPR:$rd, imm:$k)]>;

def First : Pat<(add GPR:$a, imm:$k), (ADDI $a, imm:$k)>;
def Second : Pat<(i32 (load (sub GPR:$a, imm:$k))), (ADDI $a, imm:$k)>;

def ConstantOnTheLeft : Pat<(mul 2, GPR:$a), (ADD $a, $a)>;
def int_toy_spin : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [IntrNoMem, ImmArg<ArgIndex<1>>]>;
def Loose : Pat<(int_toy_spin GPR:$a, imm:$k), (ADD $a, (ADDI R0, imm:$k))>;
def GoodTight : Pat<(int_toy_spin GPR:$a, timm:$k), (ADD $a, (ADDI R0, timm:$k))>;

def Earlier : Pat<(xor GPR:$a, GPR:$b), (ADD $a, $b)>;
def Later : Pat<(xor i32:$x, i32:$y), (ADD $y, $x)>;
def GoodRepeat : Pat<(xor i32:$x, i32:$y), (ADD $x, $y)>;
