// A small target
// Every pattern here is right. Put the cursor in one to see its types, and
// click a type to see where it comes from. Then ask which pattern selects
// (add i32:$a, (shl i32:$b, 2)).

include "tdlab/isel.td"

def WrenInstrInfo : InstrInfo;
def Wren : Target { let InstructionSet = WrenInstrInfo; }

def Is64Bit : Predicate<"Subtarget->is64Bit()">;
def HasScaledAdd : Predicate<"Subtarget->hasScaledAdd()">;

// A register is as wide as the machine.
def Wide : HwMode<[Is64Bit]>;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;

foreach n = 0...7 in
  def R#n : Register<"r"#n>;
def GPR : RegisterClass<"Wren", [Word], 32, (sequence "R%u", 0, 7)>;

def simm8 : Operand<Word>, ImmLeaf<Word, [{ return isInt<8>(Imm); }]>;
def address : Operand<Word> { let MIOperandInfo = (ops GPR, simm8); }
def BaseOffset : ComplexPattern<Word, 2, "selectAddress">;

class Inst<dag outputs, dag inputs, list<dag> pattern = []> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Pattern = pattern;
}

multiclass Binary<SDNode op> {
  def rr : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b),
                [(set GPR:$rd, (op GPR:$a, GPR:$b))]>;
  def ri : Inst<(outs GPR:$rd), (ins GPR:$a, simm8:$k),
                [(set GPR:$rd, (op GPR:$a, simm8:$k))]>;
}
defm ADD : Binary<add>;
defm SUB : Binary<sub>;
defm SHL : Binary<shl>;

def LOAD : Inst<(outs GPR:$rd), (ins address:$at),
                [(set GPR:$rd, (load BaseOffset:$at))]>;

def ADD4 : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b)>;
let Predicates = [HasScaledAdd] in
def Scaled : Pat<(add GPR:$base, (shl GPR:$index, (Word 2))),
                 (ADD4 $base, $index)>;

def Negate : Pat<(sub 0, GPR:$x), (SUBrr R0, $x)>;
