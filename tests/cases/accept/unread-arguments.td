// An argument that no field reads is never resolved: it makes no def, and cannot fail.
class Part<int n> { int N = n; }
class Other;
def Bolt : Part<1>;
def Wrong : Other;
class Holder<Part part> { int Size = part.N; }
class Fixed<Part part> : Holder<part> { let Size = 0; }

multiclass Holders<string name, int n> {
  def _absent : Fixed<!cast<Part>(name # "_absent")>;
  def _wrong : Fixed<!cast<Part>(!if(n, "Wrong", name))>;
  def _called : Fixed<!if(n, Part<n>, Bolt)>;
  def _empty : Fixed<!head(!filter(part, [Bolt], !eq(part.N, n)))>;
  def _read : Holder<!cast<Part>(name)>;
}
defm A : Holders<"Bolt", 7>;
def : Other;
