include "tdlab/machine.td"
foreach n = 0...15 in def R#n : Register<"r"#n> { let Namespace = "Toy"; let HWEncoding = n; }
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 15)>;
defm : RemapAllTargetPseudoPointerOperands<GPR>;
def Info : InstrInfo;
def Toy : Target { let InstructionSet = Info; }
class Bare<dag inputs = (ins)> : Instruction {
  let Namespace = "Toy";
  let OutOperandList = (outs);
  let InOperandList = inputs;
  let hasSideEffects = false;
}
class Op<bits<8> opcode, dag inputs = (ins)> : Bare<inputs> {
  bits<16> Inst;
  let Inst{15...8} = opcode;
  let Size = 2;
}
class OpR<bits<8> opcode, dag inputs> : Op<opcode, inputs> {
  bits<4> ra;
  let Inst{3...0} = ra;
}
def NOP : Op<0>;
def HALT : Op<1>;

// emitter refuses an instruction with no encoding
def CALL : Bare;

// emitter refuses an encoding that is a number
def JUMP : Bare { int Inst = 2; }

// emitter accepts a pseudo with none
def LATER : Bare { let isPseudo = true; }

// disassembler refuses a size that is too large
def LONG : Op<3> { let Size = 4; }

// disassembler refuses a size that cuts off bits
def SHORT : Op<4> { let Size = 1; }

// disassembler accepts a size that cuts off only zeros
def BYTE : Op<0> { let Inst{7...0} = 5; let Size = 1; }

// disassembler refuses soft bits of another width
def ODD : Op<6> { bits<8> SoftFail = 0; }

// disassembler refuses soft bits that are not fixed
def OPEN : Op<7> { bits<16> SoftFail = 0x0003; }

// disassembler refuses soft bits beyond the size
def BEYOND : Op<0> { let Inst{7...0} = 8; let Size = 1; bits<16> SoftFail = 0x0100; }

// disassembler refuses a namespace that is unset
def NOWHERE : Op<9> { let DecoderNamespace = ?; }

// emitter refuses a hook that is unset
def UNHOOKED : Op<10> { let PostEncoderMethod = ?; }
