// A `!cond` or a `!foldl` of type `bit` is itself a bit of a field, where LLVM 22 takes bit 0 of it.
class Lamp<bit on, bit dim, list<bit> switches> {
  bits<2> State;
  let State{0} = !cond(on : dim, true : on);
  let State{1} = !foldl(on, switches, sum, each, each);
}
class Soft<bit on, list<bit> switches> : Lamp<on, 0, switches>;
def Desk : Soft<1, [0, 1]>;
