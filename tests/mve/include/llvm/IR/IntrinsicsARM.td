// The intrinsics that the gallery and the tests call.
defvar word = LLVMType<i32>;
defvar vector = LLVMType<vAny>;
defvar first = LLVMMatchType<0>;
defvar second = LLVMMatchType<1>;

foreach operation = ["add", "sub", "mul"] in
  def int_arm_mve_#operation#_predicated : Intrinsic<[vector], [first, first, vector, first]>;
foreach operation = ["vabd", "vhadd"] in
  def int_arm_mve_#operation : Intrinsic<[vector], [first, first, word]>;
def int_arm_mve_vcls : Intrinsic<[vector], [first]>;
def int_arm_mve_pred_v2i : Intrinsic<[word], [vector]>;
def int_arm_mve_vmull : Intrinsic<[vector], [vector, second, word, word]>;
def int_arm_mve_vidup : Intrinsic<[vector, word], [word, word]>;

// These are invented, for the other kinds of type.
def int_arm_mve_turn : Intrinsic<[LLVMType<iAny>], [first, word], [ImmArg<1>]>;
def int_arm_mve_sum_s : Intrinsic<[LLVMVectorElementType<0>], [vector]>;
def int_arm_mve_grow : Intrinsic<[LLVMExtendedType<0>], [vector]>;
def int_arm_mve_tail : Intrinsic<[LLVMType<v4i1>], [word]> { let LLVMName = "llvm.arm.mve.tail_mask"; }
def int_arm_mve_noted : Intrinsic<[vector], [first, LLVMType<MetadataVT>]>;
def int_masked_load
    : Intrinsic<[vector], [LLVMType<pAny>, LLVMScalarOrSameVectorWidth<0, LLVMType<i1>>, first]>;
