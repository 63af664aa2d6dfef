deftype Nibble = bits<4>;
defvar depth = 0;
class Nest<int depth> {
  int FromArgument = depth;
  defvar depth = 2;
  Nibble FromVariable = depth;
  list<int> InOperator = !foreach(x, [0], !add(x, depth));
}
def Bird : Nest<1>;
foreach depth = [5] in {
  def Loop : Nest<depth>;
}
dump "depth is " # !repr(depth);
def Talker { string Own = "a def"; dump "inside " # Own; }
