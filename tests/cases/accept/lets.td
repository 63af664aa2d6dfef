// Outer lets come after the parents and before the body; a field's name means its final value.
class Room<int side> { int Side = side; int Area = !mul(Side, Side); int Planned = !mul(side, side); }
let Side = 3 in {
  defvar extra = 1;
  def Study : Room<2>;
  let Side = 4 in
  def Hall : Room<2> { let Side = !add(4, extra); }
}
multiclass Floor { let Side = 6 in def _inner : Room<1>; }
let Side = 7 in
defm Top : Floor;
