// Ranges run either way, an encoding may name unset fields, and numbers fit as signed or unsigned.
class Format<bits<3> kind> {
  bits<4> reg;
  bits<12> Word;
  let Word{11...9} = kind;
  let Word{0-3} = reg;
  let Word{8, 4} = {kind{0}, ?};
}
let Word<7...5> = -2 in
def Load : Format<6>;
def Pinned : Format<0b001> { let reg = 9; }
def Pieces {
  bits<6> Joined = {0b10, 1, Pinned.reg{3...1}};
  bits<0> Nothing = {};
  bits<66> Wide = -1;
  int Back = Pinned.reg;
  bit One = 0x80{7};
}
