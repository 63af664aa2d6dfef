// A toy instruction set
// Classes, a multiclass and a loop describe a small machine. Edit it, and
// the records follow.

class Register<int number> {
  string AsmName = "r" # number;
  bits<3> Encoding = number;
}

class Instruction<string mnemonic, bits<4> opcode> {
  string Mnemonic = mnemonic;
  bits<4> Opcode = opcode;
  bit HasImmediate = false;
  int Size = !if(HasImmediate, 4, 2);
}

// One `defm` makes both forms of an operation.
multiclass Arithmetic<string mnemonic, bits<4> opcode> {
  def rr : Instruction<mnemonic, opcode>;
  def ri : Instruction<mnemonic # "i", !or(opcode, 8)> {
    let HasImmediate = true;
  }
}

defm ADD : Arithmetic<"add", 1>;
defm SUB : Arithmetic<"sub", 2>;

foreach n = 0...3 in
  def R#n : Register<n>;
