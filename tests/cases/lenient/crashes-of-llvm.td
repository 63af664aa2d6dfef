// llvm-tblgen crashes, hangs or reads stray memory on each of these.
class Loop : Loop;
class First<list<int> all> { int Head = !head(all); }
def Empty : First<[]>;
defvar endless = !subst("", "x", "abc");
defvar zero = !div(1, 0);
def Past { bits<2> B; let B{9} = 1; }
class Runaway<int n> { int Next = Runaway<!add(n, 1)>.Next; }
def Forever : Runaway<0>;
class Wide<bits<6> id> { bits<6> Id = id; }
multiclass Inner<bits<6> id> { def _a : Wide<id>; }
multiclass Outer<bits<2> id> : Inner<id>;
defm Narrow : Outer<1>;
