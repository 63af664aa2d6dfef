// llvm-tblgen crashes here: the chosen arm is a field that is still unknown.
class Frame<bit wide> {
  int Level = 2;
  bits<4> Header = 0;
  let Header{2...1} = !cond(wide : Level, true : 0b01);
}
def Wide : Frame<1>;
