include "machine.inc"

// register-info refuses too few indices.
def Few : Reg<"few", [R0, R1], [lo]>;

// register-info refuses one index for two parts.
def Same : Reg<"same", [R0, R1], [lo, lo]>;

// register-info refuses one part at two indices.
def Twice : Reg<"twice", [R0, R0], [lo, hi]>;

// register-info refuses a part that two others share, and blames no register above.
def front : SubRegIndex<64>;
def back : SubRegIndex<64, 64>;
def A01 : Reg<"a01", [R0, R1], [lo, hi]>;
def A12 : Reg<"a12", [R1, R2], [lo, hi]>;
def Shared : Reg<"shared", [A01, A12], [front, back]>;
def all : SubRegIndex<128>;
def Above : Reg<"above", [Shared], [all]>;

// register-info refuses a register inside itself.
def Self : Reg<"self", [], [lo]> { let SubRegs = [!cast<Register>("Self")]; }

// register-info refuses one composition for two indices.
def upper : SubRegIndex<64, 64>;
def third : ComposedSubRegIndex<upper, lo>;
def again : ComposedSubRegIndex<upper, lo>;

// register-info refuses a composition of one.
def half : SubRegIndex<32> { let ComposedOf = [lo]; }

// register-info refuses too many smallest parts.
foreach i = 0...70 in def "zlane"#i : SubRegIndex<1, i>;

// register-info accepts a part that lies outside.
def far : SubRegIndex<32, 64>;
def Wide : Reg<"wide", [R4, R5], [lo, far]>;
def WIDE : RegisterClass<"Toy", [i64], 64, (add Wide)>;

// register-info refuses tuples of one part.
def Singles : RegisterTuples<[lo], [(add R0)]>;

// register-info refuses tuples with a set too many.
def Triples : RegisterTuples<[lo, hi], [(add R0), (add R1), (add R2)]>;

// register-info refuses a tuple without a name.
def Unnamed : RegisterTuples<[lo, hi], [(add R7, R5), (add R6, R4)], ["p0"]>;

// register-info refuses a tuple that is made twice.
def Even : RegisterTuples<[lo, hi], [(decimate GPR, 2), (decimate (shl GPR, 1), 2)]>;
def Next : RegisterTuples<[lo, hi], [(shl GPR, 5), (shl GPR, 6)]>;

// register-info accepts tuples with gaps.
def skip : SubRegIndex<32, 64>;
def Spaced : RegisterTuples<[lo, skip], [(add GPR), (shl GPR, 2)]>;
def SPACED : RegisterClass<"Toy", [i64], 64, (add Spaced)>;
