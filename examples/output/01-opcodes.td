// An enum and a look-up table
// A template turns these records into a C header. Edit either, and the output
// follows. Give two operations one opcode, and the template reports it here.

class Unit<string label> { string Label = label; }
def ALU    : Unit<"arithmetic">;
def Memory : Unit<"load/store">;
def Branch : Unit<"branch">;

class Op<bits<8> opcode, Unit unit, int size = 1> {
  bits<8> Opcode = opcode;
  Unit Unit = unit;
  int Size = size;
}

// The second form has its operand in the next two bytes.
multiclass Arithmetic<bits<8> opcode> {
  def ""  : Op<opcode, ALU>;
  def Imm : Op<!or(opcode, 0x80), ALU, 3>;
}

defm Add : Arithmetic<0x01>;
defm Sub : Arithmetic<0x02>;

def LoadWord   : Op<0x10, Memory, 3>;
def StoreWord  : Op<0x11, Memory, 3>;
def JumpIfZero : Op<0x20, Branch, 2>;
def Return     : Op<0x21, Branch>;
