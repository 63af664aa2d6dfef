// The defs of one multiclass hold the same expression, which need not give each the same value.

class Link;
class Step<string wanted> : Link { bit Found = !exists<Link>(wanted); }

// A def exists only from its own turn on.
multiclass Chain<string last> {
  def _a : Step<last>;
  def _b : Step<last>;
}
defm Top : Chain<"Top_b">;

// An outer multiclass binds the argument, and nothing is finished until the last `defm`.
multiclass Wrapped<string last> { defm _in : Chain<last # "_b">; }
defm Deep : Wrapped<"Deep_in">;

// The expression reads each def's own field, or the variable of a loop between the defs.
class Sized<int scale> { int Size = 1; int Bytes = !mul(Size, scale); }
multiclass Widths<int scale> {
  def _one : Sized<scale>;
  foreach n = [2, 4] in def _x#n : Sized<!add(scale, n)>;
  def _eight : Sized<scale> { let Size = 8; }
}
multiclass Scaled<int scale> { defm "" : Widths<!add(scale, 1)>; }
defm Word : Scaled<1>;
