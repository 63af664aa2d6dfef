// Clashes and ambiguities. Those named Good get no finding.
include "toy.inc"

def GoodDefault : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;
def GoodOverride : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $b, 1)>;
def GoodParts : Pat<(i32 (load (add GPR:$a, imm:$k))), (LOAD $a, imm:$k)>;
def GoodComplex : Pat<(i32 (load Address:$at)), (LOAD Address:$at)>;
def GoodAnyWillDo : Pat<(xor GPR:$a, -1), (ADDI (MOVE (MOVE $a)), 1)>;

def Operand2 : Pat<(shl GPR:$x, (i8 imm:$k)), (ADDI $x, imm:$k)>;
def Profile : Pat<(add GPR:$a, BYTE:$b), (ADD $a, $a)>;
def Root : Pat<(i8 (trunc GPR:$a)), (ADD $a, $a)>;
def OneRegister : Pat<(fadd ANY:$a, R0), (MOVE $a)>;
def Part : Pat<(i32 (load (add GPR:$a, (sext BYTE:$b)))), (LOAD $a, $b)>;
def NotNarrower : Pat<(i32 (sext GPR:$a)), (ADD $a, $a)>;
def TooBig : Pat<(zext (add BYTE:$a, 256)), (ADD R0, R0)>;
def Open : Pat<(store 0, GPR:$at), (CLEAR $at)>;
def OpenLeaf : Pat<(store ANY:$v, GPR:$at), (STORE (MOVE $v), $at)>;

def splat : SDNode<"ToyISD::SPLAT", SDTypeProfile<1, 1, [SDTCisVec<0>]>>;
def broadcast : PatFrag<(ops node:$x), (splat node:$x)>;
def NoVectors : Pat<(splat GPR:$a), (MOVE $a)>;
def NoVectorsInFragment : Pat<(broadcast GPR:$a), (MOVE $a)>;

// A name has one type in all of a fragment's alternatives.
def any_sum : PatFrags<(ops node:$a, node:$b), [(add node:$a, node:$b), (fadd node:$a, node:$b)]>;
def OneAlternative : Pat<(any_sum GPR:$a, GPR:$b), (ADD $a, $b)>;

multiclass Shift<ValueType amount> {
  def : Pat<(srl GPR:$x, (amount imm:$k)), (ADDI $x, imm:$k)>;
}
defm GoodShift : Shift<i32>;
defm ByteShift : Shift<i8>;

def IllegalSum : Pat<(store (i1 (add (load GPR:$at), (load GPR:$b))), GPR:$at), (STORE $b, $at)>;
def GoodIllegalConstant : Pat<(store (i1 imm), GPR:$at), (CLEAR $at)>;

def any_load : PatFrag<(ops node:$at), (load node:$at)>;
def byte_load : PatFrag<(ops node:$at), (i8 (any_load node:$at))>;
def CastInFragment : Pat<(byte_load GPR:$at), (ADDI $at, 0)>;
def call_start : SDNode<"ISD::CALLSEQ_START", SDTypeProfile<0, 1, [SDTCisVT<0, f32>]>>;
def OwnProfile : Pat<(call_start GPR:$a), (CLEAR $a)>;
