// `Register` is also a class of LLVM's, but this file has its own.
def R0 : Register;
def R1 : Register;
defm Left : Pair;
def Room { list<int> Sizes = [Width]; }
def Hall { string Name = !repr(Right_a); }
def Early : Broken;

class Register;
multiclass Pair { def _a; }
defvar Width = 4;
defvar Widths = [4];
defm Right : Pair;
def Broken2 { int X = Late.Y; }
class Broken { int X = ; }
def Late { int Y = "one"; }
