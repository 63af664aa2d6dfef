// Types that do not exist.
include "tdlab/mve.td"

class Takes<Type argument> : Intrinsic<Void, (args argument), (seq)>;

def Itself : ComplexType<(CTO_Vec !cast<Type>("Itself"))>;
def Vague : Type;
def Lacking : ComplexType<(CTO_CopyKind Scalar)>;
def Unbounded : ImmediateBounds;

let params = [f32] in {
  def no_double : Takes<DblVector>;
  def vector_of_vectors : Takes<VecOf<Vector>>;
  def lanes_of_void : Takes<PredOf<Void>>;
  def divided : Takes<ComplexType<(CTO_ScaleSize<1, 0> Scalar)>>;
  def circular : Takes<Itself>;
  def vague : Takes<Vague>;
  def lacking : Takes<Lacking>;
  def wrapped_twice : Takes<unpromoted<imm_1toN>>;
  def unbounded : Takes<Immediate<sint, Unbounded>>;
  def overcut : Takes<Vector> { let pnt = PolymorphicNameType<3>; }
}

let params = [Void] in def no_parameter : Takes<Vector>;
let params = [VecOf<s8>] in def vector_parameter : Takes<u32>;
def Odd : PrimitiveType<"q", 8>;
