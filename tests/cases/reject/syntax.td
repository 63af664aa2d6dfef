class Open<int a, { int Lost = a; }
def Fine;
def NoSemicolon { int A = 1
  int B = 2; }
def Sum { int C = 1 + 2; }
def Extra {};
let X = 1;
def Unclosed {
  int D = (1);
def After;
}
