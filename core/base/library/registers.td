// Registers that are made of others, and how a call uses registers and the stack.
//
// It is a part of tdlab/machine.td; include that.

#ifndef TDLAB_REGISTERS_TD
#define TDLAB_REGISTERS_TD

// ---- Sub-registers ----

// Say where each part lies with `let SubRegIndices = [...]`.
class RegisterWithSubRegs<string name, list<Register> parts> : Register<name> { let SubRegs = parts; }

// The part `inner` of the part `outer`. An offset of -1 is one that is not known.
class ComposedSubRegIndex<SubRegIndex outer, SubRegIndex inner> : SubRegIndex<inner.Size> {
  let Offset = !if(!or(!lt(outer.Offset, 0), !lt(inner.Offset, 0)), -1, !add(outer.Offset, inner.Offset));
  let ComposedOf = [outer, inner];
}

// Makes one register of the first members of all the sets, one of the second, and so on:
//   def Pairs : RegisterTuples<[lo, hi], [(add R0, R2), (add R1, R3)]>;  // R0_R1 and R2_R3
class RegisterTuples<list<SubRegIndex> places, list<dag> sets, list<string> names = []> {
  list<SubRegIndex> SubRegIndices = places;
  list<dag> SubRegs = sets;
  list<string> RegAsmNames = names;
}

// What a debugger calls a register.
class DwarfRegNum<list<int> numbers> { list<int> DwarfNumbers = numbers; }

// LLVM asks every target which class holds pointers: defm : RemapAllTargetPseudoPointerOperands<GPR>;
multiclass RemapAllTargetPseudoPointerOperands<RegisterClass pointers> {
  def _Pointers { RegisterClass Class = pointers; }
}

// ---- Calling conventions ----

// The registers that a function must leave as it found them.
class CalleeSavedRegs<dag registers> { dag SaveList = registers; }

// The actions are tried in order on each argument, until one gives it a place.
class CCAction;
class CallingConv<list<CCAction> steps> { list<CCAction> Actions = steps; }

// Conditions: on the argument's type, or in C++.
class CCPredicateAction<CCAction action> : CCAction { CCAction SubAction = action; }
class CCIfType<list<ValueType> types, CCAction action> : CCPredicateAction<action> { list<ValueType> VTs = types; }
class CCIf<string test, CCAction action> : CCPredicateAction<action> { string Predicate = test; }
class CCIfByVal<CCAction action> : CCIf<"ArgFlags.isByVal()", action>;
class CCIfVarArg<CCAction action> : CCIf<"State.isVarArg()", action>;

// Changes of type, after which the next action is tried.
class CCPromoteToType<ValueType type> : CCAction { ValueType DestTy = type; }
class CCBitConvertToType<ValueType type> : CCAction { ValueType DestTy = type; }
class CCPassIndirect<ValueType pointer> : CCAction { ValueType DestTy = pointer; }

// The first of the registers that is free. With shadows, the one at the same place is used up too.
class CCAssignToReg<list<Register> registers> : CCAction { list<Register> RegList = registers; }
class CCAssignToRegWithShadow<list<Register> registers, list<Register> shadows> : CCAction {
  list<Register> RegList = registers;
  list<Register> ShadowRegList = shadows;
}

// A place on the stack, in bytes. For an argument that is no copied struct, 0 stands for its type's own.
class CCAssignToStack<int bytes, int alignment> : CCAction { int Size = bytes; int Align = alignment; }
class CCPassByVal<int bytes, int alignment> : CCAction { int Size = bytes; int Align = alignment; }

class CCDelegateTo<CallingConv other> : CCAction { CallingConv CC = other; }
class CCCustom<string function> : CCAction { string FuncName = function; }

#endif // TDLAB_REGISTERS_TD
