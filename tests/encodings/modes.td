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
def Wide : HwMode<[]>;
class Bits<bits<8> opcode> : InstructionEncoding {
  bits<16> Inst;
  let Inst{15...8} = opcode;
  let Size = 2;
}
class Modal<list<HwMode> modes, list<InstructionEncoding> encodings> : Bare {
  let EncodingInfos = EncodingByHwMode<modes, encodings>;
}

// disassembler accepts one opcode in two modes
def A : Modal<[DefaultMode, Wide], [Bits<1>, Bits<2>]>;
def B : Modal<[DefaultMode, Wide], [Bits<2>, Bits<1>]>;

// disassembler refuses a mode's opcode that an instruction of every mode has
def WideC : Bits<4>;
def C : Modal<[DefaultMode, Wide], [Bits<3>, WideC]>;
def D : Op<4>;

// disassembler refuses just once a conflict that is in every mode
def E : Modal<[DefaultMode, Wide], [Bits<5>, Bits<6>]>;
def F : Op<7>;
def G : Op<7>;

// emitter refuses a mode twice
def H : Modal<[Wide, Wide], [Bits<8>, Bits<9>]>;

// emitter refuses a mode's field that is no operand
def WithField : Bits<10> { bits<4> ra; let Inst{3...0} = ra; }
def I : Modal<[Wide], [WithField]>;

// disassembler refuses an encoding with no size
def Unsized : InstructionEncoding { bits<16> Inst = 11; }
def J : Modal<[Wide], [Unsized]>;
