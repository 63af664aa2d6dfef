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
def pair : Operand<i32> { let MIOperandInfo = (ops GPR:$base, i32imm:$offset); }
class Op<dag inputs, dag encoding> : Bare<inputs> { dag Inst = encoding; }
def NOP : Op<(ins), (ascend 0b00000000)>;
def HALT : Op<(ins), (ascend 0b00000001)>;

// emitter accepts operands, slices, parts and hooks
def LOAD : Op<(ins GPR:$r, pair:$at),
              (ascend 0b00000010, (descend (operand "$r", 4), (operand "$at.base", 4)),
                      (slice "$at.offset", 0, 7, (encoder "encodeOffset")))>;

// emitter refuses a name that is no operand
def PUSH : Op<(ins GPR:$source), (ascend 0b00000011, (operand "$sorce", 4))>;

// emitter refuses a part that there is not
def STORE : Op<(ins pair:$at), (ascend 0b00000100, (operand "$at.bas", 4), (operand "$at.offset", 4))>;

// emitter refuses a name without its dollar
def POP : Op<(ins GPR:$r), (ascend 0b00000101, (operand "r", 4))>;

// emitter refuses an integer for bits
def INT : Op<(ins), (ascend 6)>;

// emitter refuses bits that are not all known
def OPEN : Op<(ins), (ascend 0b1, {0, ?})>;

// emitter refuses an operand of no bits
def NONE : Op<(ins GPR:$r), (ascend 0b00000111, (operand "$r", 0))>;

// emitter refuses a slice with one bound
def HALF : Op<(ins GPR:$r), (ascend 0b00001000, (slice "$r", 3))>;

// emitter refuses a hook with no name
def HOOK : Op<(ins GPR:$r), (ascend 0b00001001, (operand "$r", 4, (encoder)))>;

// emitter refuses bits among dags
def FIXED : Bare { bits<8> Inst = 10; }

// disassembler refuses one opcode twice, whatever follows it
def ONE : Op<(ins GPR:$r), (ascend 0b00001011, (operand "$r", 8))>;
def TWO : Op<(ins GPR:$r), (ascend 0b00001011, (operand "$r", 16))>;
