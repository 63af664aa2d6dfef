// Encodings with bits
// An instruction word is put together from ranges. Operand bits stay
// symbolic, for a backend to fill.

class Word<bits<4> opcode> {
  field bits<16> Inst;
  let Inst{15...12} = opcode;
}

class ThreeRegisters<bits<4> opcode, bits<3> function> : Word<opcode> {
  bits<3> rd;
  bits<3> ra;
  bits<3> rb;
  let Inst{11...9} = rd;
  let Inst{8...6} = ra;
  let Inst{5...3} = rb;
  let Inst{2...0} = function;
}

class Jump<bits<4> opcode> : Word<opcode> {
  // Targets are even, so the lowest bit is not stored.
  bits<13> offset;
  let Inst{11...0} = offset{12...1};
}

def AND : ThreeRegisters<0b0001, 0b000>;
def XOR : ThreeRegisters<0b0001, 0b010>;
def JMP : Jump<0b1110>;
def HALT : Word<0b1111> {
  let Inst{11...0} = 0;
}
