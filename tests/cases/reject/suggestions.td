class Engine { int Power = 1; }
def Diesel : Engine;
def A : Engin;
def B { Engine Drive = Deisel; }
def C { int Power = Diesel.power; }
def D { Engine Drive = Engine; }
def E { int Sum = !addd(1, 2); }
def G { Engine Drive = !cast<Engine>("diesel"); }
def H { list<int> None = []<list<int>>; }
dfe I;
// The rest of what that file defines is the same mistake.
def J : Dialect;
def K : Op<J, "k"> { let arguments = (ins); }
