// Sub-registers and tuples
// Each word has two bytes, and two words make a pair. Open the card of W0 or
// W0_W1 to see them drawn. Then give `hi16` the size 32, or `W0` the indices
// [lo8, lo8], and see what is found.

include "tdlab/machine.td"

let Namespace = "Lark" in {
  // Each index is a size and an offset, in bits.
  def lo8 : SubRegIndex<8>;
  def hi8 : SubRegIndex<8, 8>;
  def lo16 : SubRegIndex<16>;
  def hi16 : SubRegIndex<16, 16>;

  foreach n = 0...3 in {
    def L#n : Register<"l"#n> { let HWEncoding = n; }
    def H#n : Register<"h"#n> { let HWEncoding = !add(n, 4); }
    def W#n : RegisterWithSubRegs<"w"#n, [!cast<Register>("L"#n), !cast<Register>("H"#n)]> {
      let HWEncoding = n;
      let SubRegIndices = [lo8, hi8];
      let CoveredBySubRegs = true;
    }
  }
}

def BYTE : RegisterClass<"Lark", [i8], 8,
                         (interleave (sequence "L%u", 0, 3), (sequence "H%u", 0, 3))>;
def WORD : RegisterClass<"Lark", [i16], 16, (sequence "W%u", 0, 3)>;
def INDEX : RegisterClass<"Lark", [i16], 16, (shl WORD, 2)>;

// Each word with the next: W0_W1, W1_W2 and W2_W3, which overlap.
def Pairs : RegisterTuples<[lo16, hi16], [(add WORD), (shl WORD, 1)], ["p0", "p1", "p2"]>;
def PAIR : RegisterClass<"Lark", [i32], 16, (add Pairs)>;

def WIDEN : Instruction {
  let Namespace = "Lark";
  let OutOperandList = (outs PAIR:$rd);
  let InOperandList = (ins WORD:$rs);
  let AsmString = "widen $rd, $rs";
  let Pattern = [(set PAIR:$rd, (sext WORD:$rs))];
}

def CC_Lark : CallingConv<[
  CCIfType<[i8], CCPromoteToType<i16>>,
  CCIfType<[i16], CCAssignToReg<[W0, W1]>>,
  CCAssignToStack<0, 2>
]>;
def CSR_Lark : CalleeSavedRegs<(add INDEX)>;

defm : RemapAllTargetPseudoPointerOperands<INDEX>;
def LarkInstrInfo : InstrInfo;
def Lark : Target { let InstructionSet = LarkInstrInfo; }
