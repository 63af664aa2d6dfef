// Dags that Clang's generator refuses or crashes on.
include "tdlab/mve.td"

class Does<dag body> : Intrinsic<Vector, (args Vector:$a, Ptr<Scalar>:$p), body>;

let params = [s8] in {
  def headless : Does<(? $a)>;
  def no_operation : Does<(args $a)>;
  def inner_custom : Does<(not (CustomCodegen<"X">))>;
  def unnamed_custom : Does<(CustomCodegen<"X"> 1)>;
  def named_value : Does<(not 1:$one)>;
  def text_operand : Does<(not "a")>;
  def bare_step : Does<(seq $a)>;
  def no_steps : Does<(not (seq))>;
  def two_casts : Does<(u32 $a, $a)>;
  def uncast_address : Does<(load (address $p, 4))>;
  def vector_flag : Does<(unsignedflag Vector)>;
  def exponential : Does<!foldl((id $a), !range(14), half, _, (add half, half))>;
}

let params = T.None, pnt = PNT_None in
def kindless : Intrinsic<u32, (args), (IRInt<"x", [], true>)>;
