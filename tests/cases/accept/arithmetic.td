// Operands fold from the right, overflow wraps, and `!and` skips its right side once it is resolved again.
class Tally<int n> {
  int Sum = !add(n, 10, 20, 30);
  int Guarded = !and(!ne(n, 0), !div(60, n));
  int Stuck = !and(0, n);
}
class Retally<int m> : Tally<m>;
def None : Tally<0>;
def Edges {
  list<int> Wrapped = [!mul(0x4000000000000000, 4), !sub(-9223372036854775808, 1), 0xFFFFFFFFFFFFFFFE];
  list<int> Shifts = [!shl(1, 63), !sra(-16, 2), !srl(-16, 60), !logtwo(1025), !div(-7, 2)];
  list<int> Logic = [!or(1, 2, 8), !xor(5, 0b110), !not(7), !not({0, 0})];
  list<bit> Order = [!lt("Z", "a"), !le(2, 0b10), !gt(-1, 0), !ge("ab", "a"), !eq("x", [{x}]), !ne(None, None)];
}
