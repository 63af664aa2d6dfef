// Slips in encodings
// LLVM answers the first with "Decoding Conflict" and no place, and builds the
// last without a word. Each finding here points at the text that is wrong.

include "tdlab/machine.td"

foreach n = 0...15 in
  def R#n : Register<"r"#n> {
    let Namespace = "Finch";
    let HWEncoding = n;
  }
def LOW : RegisterClass<"Finch", [i16], 16, (sequence "R%u", 0, 7)>;
def GPR : RegisterClass<"Finch", [i16], 16, (sequence "R%u", 0, 15)>;

class Format<bits<10> opcode, string text, dag inputs> : Instruction {
  bits<16> Inst;
  bits<3> rd;
  bits<3> ra;
  let Inst{15...6} = opcode;
  let Inst{5...3} = rd;
  let Inst{2...0} = ra;

  let Namespace = "Finch";
  let Size = 2;
  let OutOperandList = (outs LOW:$rd);
  let InOperandList = inputs;
  let AsmString = text;
}

// Two ways to write one number.
def NEG : Format<0x10, "neg $rd, $ra", (ins LOW:$ra)>;
def NOT : Format<16, "not $rd, $ra", (ins LOW:$ra)>;

// The format has bits for `ra`, and nothing says what they are.
def CLR : Format<0x11, "clr $rd", (ins)>;

// And nothing says where `$k` goes.
def INC : Format<0x12, "inc $rd, $ra, $k", (ins LOW:$ra, i32imm:$k)>;

// Half of the word is cut off.
let Size = 1 in
def ABS : Format<0x13, "abs $rd, $ra", (ins LOW:$ra)>;

// Sixteen registers do not go into three bits.
def MOV : Format<0x14, "mov $rd, $ra", (ins GPR:$ra)>;

def FinchInstrInfo : InstrInfo;
def Finch : Target { let InstructionSet = FinchInstrInfo; }
