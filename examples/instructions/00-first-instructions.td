// A first instruction set
// Four 16-bit instructions, each with its bits, its assembly and its meaning.

include "tdlab/machine.td"

def GPR : RegisterClass<"Wren", [i16], 16, (sequence "R%u", 0, 15)>;

class Arithmetic<bits<4> opcode, string name, SDNode node> : Instruction {
  bits<4> rd;  bits<4> ra;  bits<4> rb;
  bits<16> Inst;
  let Inst{15...12} = opcode;
  let Inst{11...8} = rd;
  let Inst{7...4} = ra;
  let Inst{3...0} = rb;
  let OutOperandList = (outs GPR:$rd);
  let InOperandList = (ins GPR:$ra, GPR:$rb);
  let AsmString = name # " $rd, $ra, $rb";
  let Pattern = [(set GPR:$rd, (node GPR:$ra, GPR:$rb))];
  let Namespace = "Wren";
  let Size = 2;
}

// Change 0b0001 to 0b1101, and watch the bits of ADD. Then try SUB's 0b0010.
def ADD : Arithmetic<0b0001, "add", add>;
def SUB : Arithmetic<0b0010, "sub", sub>;
def AND : Arithmetic<0b0011, "and", and>;
def XOR : Arithmetic<0b0100, "xor", xor>;

foreach n = 0...15 in
  def R#n : Register<"r"#n> {
    let Namespace = "Wren";
    let HWEncoding = n;
  }

defm : RemapAllTargetPseudoPointerOperands<GPR>;
def WrenInstrInfo : InstrInfo;
def Wren : Target { let InstructionSet = WrenInstrInfo; }
