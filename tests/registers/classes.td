include "machine.inc"

// register-info refuses a class without types.
def Untyped : RegisterClass<"Toy", [], 32, (add R0)>;

// register-info refuses a sequence that runs past the registers.
def Long : RegisterClass<"Toy", [i32], 32, (add R0, (sequence "R%u", 4, 8))>;

// register-info refuses a member that is no register.
def Mixed : RegisterClass<"Toy", [i32], 32, (add R0, lo)>;

// register-info refuses what is no set operator.
def Shifted : RegisterClass<"Toy", [i32], 32, (srl GPR, 1)>;

// register-info refuses a step of nothing.
def Still : RegisterClass<"Toy", [i32], 32, (decimate GPR, 0)>;

// register-info refuses a difference of one set.
def Saved : CalleeSavedRegs<(sub GPR)>;

// callingconv refuses too few shadows.
def Shadows : CallingConv<[
  CCIfType<[i32], CCAssignToRegWithShadow<[R0, R1], [R2]>>,
  CCAssignToStack<4, 4>
]>;

// callingconv refuses an action of one's own.
def Guess : CCAction;
def Guessing : CallingConv<[CCIfVarArg<Guess>]>;

// callingconv accepts the library's actions.
def Inner : CallingConv<[CCIfByVal<CCPassByVal<4, 4>>, CCIfType<[f32], CCBitConvertToType<i32>>, CCCustom<"last">]>;
def Outer : CallingConv<[CCIfType<[i8], CCPromoteToType<i32>>, CCIf<"big", CCPassIndirect<i32>>, CCDelegateTo<Inner>]>;
