include "machine.inc"

// register-info refuses a stranger in an allocation order.
def Ordered : RegisterClass<"Toy", [i32], 32, (add R0, R1)> { let AltOrders = [(add R1, R2)]; }

// register-info refuses a high priority.
def Urgent : RegisterClass<"Toy", [i32], 32, (add R0)> { let AllocationPriority = 32; }

// register-info refuses a high cost.
def Dear : RegisterClass<"Toy", [i32], 32, (add R0)> { let CopyCost = 256; }

// register-info refuses a scalable class without a size.
def Scalable : RegisterClass<"Toy", [nxv2i32], 32, (add R0)>;

// register-info refuses an index that covers one.
def cover : SubRegIndex<32> { let CoveringSubRegIndices = [lo]; }

// asm-writer refuses a missing name.
def Short : RegAltNameIndex;
def Nameless : Reg<"nameless"> { let RegAltNameIndices = [Short]; }

// asm-matcher refuses a short form of what is no operand.
def Brief : Op<(outs GPR:$rd), (ins GPR:$rs), "not $rd, $rs"> { let TwoOperandAliasConstraint = "$rn = $rd"; }

// asm-matcher refuses a token that stands for itself.
def : TokenAlias<".w", ".w">;

// asm-matcher refuses a kind of operand without a name.
def Kind : AsmOperandClass;

// callingconv refuses an unknown tuple.
def Pairs : RegisterTuples<[lo, hi], [(add R0), (add R1)]>;
def ByName : CallingConv<[CCAssignToRegTuple<["R0_R1", "R2_R3"]>]>;

// callingconv refuses the upper bits of a float.
def Upper : CallingConv<[CCPromoteToUpperBitsInType<f64>]>;

// instr-info refuses a pointer of no class.
def : ProcessorModel<"generic", NoSchedModel, []>;
def Pointer : Op<(outs), (ins ptr_rc:$p), "pointer">;

// instr-info refuses two classes for pointers.
def : RemapPointerOperands<LOAD_STACK_GUARD, LOW>;

// instr-info refuses an instruction without a namespace.
def : ProcessorModel<"plain", NoSchedModel, []>;
def A : Op<(outs), (ins), "a"> { let Namespace = ""; }

// instr-info refuses an unset size, which the decoder needs too.
def Sizeless : Op<(outs), (ins), "sizeless"> { bits<8> Inst = 0; let Size = ?; }

// register-info refuses two registers that the same parts cover.
def D0 : Reg<"d0", [R0, R1], [lo, hi]> { let CoveredBySubRegs = true; }
def E0 : Reg<"e0", [R1, R0], [lo, hi]> { let CoveredBySubRegs = true; }

// register-info refuses a tuple of the parts that cover a register.
def D0 : Reg<"d0", [R0, R1], [lo, hi]> { let CoveredBySubRegs = true; }
def Again : RegisterTuples<[lo, hi], [(add R0), (add R1)]>;

// register-info accepts the same parts in a register that they do not cover.
def D0 : Reg<"d0", [R0, R1], [lo, hi]> { let CoveredBySubRegs = true; }
def E0 : Reg<"e0", [R0, R1], [lo, hi]>;
